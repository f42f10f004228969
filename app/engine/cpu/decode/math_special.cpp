#include "engine/cpu/decode/math_special.hpp"

#include <cmath>
#include <numbers>

namespace wb::cpu::math {
namespace {

using std::numbers::inv_sqrtpi;

// A number as the nearest double and what that misses.
struct Precise {
    double high = 0, low = 0;

    Precise times(double x) const { return {high * x, std::fma(high, x, -(high * x)) + low * x}; }
};
constexpr Precise kPi{std::numbers::pi, 1.2246467991473532e-16};
constexpr Precise kRootOfHalf{std::numbers::sqrt2 / 2, -4.833646656726457e-17};

// These two are for at most a quarter of pi.
double small_sinpi(double x) {
    const auto [high, low] = kPi.times(x);
    return std::sin(high) + low * std::cos(high);
}
double small_cospi(double x) {
    const auto [high, low] = kPi.times(x);
    return std::cos(high) - low * std::sin(high);
}

// Newton's method, from a start where it cannot overshoot.
double solve(double x, auto correction) {
    for (int step = 0; step < 12; ++step) {
        const double change = correction(x);
        x += change;
        if (std::fabs(change) <= 1e-12 * std::fabs(x)) break;
    }
    return x;
}

}  // namespace

double sinpi(double x) {
    const double angle = std::remainder(x, 2), size = std::fmin(std::fabs(angle), 1 - std::fabs(angle));
    if (size == 0) return std::copysign(0.0, x);
    return std::copysign(size <= 0.25 ? small_sinpi(size) : small_cospi(0.5 - size), angle);
}

double cospi(double x) {
    const double angle = std::fabs(std::remainder(x, 2));
    return angle <= 0.25 ? small_cospi(angle) : angle < 0.75 ? small_sinpi(0.5 - angle) : -small_cospi(1 - angle);
}

double cube_root(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    if (std::fabs(x) < 0x1p-900) return cube_root(x * 0x1p300) * 0x1p-100;
    const double root = std::cbrt(x);
    const auto [high, low] = Precise{root}.times(root);
    return root - (std::fma(high, root, -x) + low * root) / (3 * high);
}

double erfcx(double x) {
    if (x < -27) return INFINITY;
    if (x < 10) {
        const auto [high, low] = Precise{x}.times(x);
        return std::exp(high) * std::fma(std::erfc(x), low, std::erfc(x));
    }
    double series = 1;
    for (int k = 16; k > 0; --k) series = 1 - series * (k - 0.5) / (x * x);
    return series * inv_sqrtpi / x;
}

double erfinv(double y) {
    if (std::fabs(y) > 0.5) return std::copysign(erfcinv(1 - std::fabs(y)), y);
    if (y == 0) return y;
    return solve(y / (2 * inv_sqrtpi),
                 [y](double x) { return (y - std::erf(x)) * std::exp(x * x) / (2 * inv_sqrtpi); });
}

double erfcinv(double y) {
    if (y > 1.5) return -erfcinv(2 - y);
    if (y >= 0.5) return erfinv(1 - y);
    if (y == 0) return INFINITY;
    // The tail is solved in logarithms, where it is nearly a parabola.
    return solve(std::sqrt(-std::log(y)), [y](double x) {
        const double excess = y > 1e-200 ? std::log(std::erfc(x) / y) : std::log(erfcx(x)) - x * x - std::log(y);
        return excess * erfcx(x) / (2 * inv_sqrtpi);
    });
}

double normcdf(double x) {
    if (std::fabs(x) > 40) return x > 0 ? 1 : 0;
    const auto [high, low] = kRootOfHalf.times(-x);
    return std::erfc(high) / 2 - low * inv_sqrtpi * std::exp(-high * high);
}

// The power series, and past 20 the asymptotic one.
double bessel_i(int order, double x) {
    const double size = std::fabs(x), sign = order == 0 ? 1 : std::copysign(1.0, x);
    if (std::isinf(x)) return sign * size;
    double series = 1;
    if (size <= 20) {
        for (int k = 45; k > 0; --k) series = 1 + series * (size / 2) / (k * (k + order)) * (size / 2);
        return order == 0 ? series : series * x / 2;
    }
    for (int k = 30; k > 0; --k) series = 1 + series * ((2 * k - 1) * (2 * k - 1) - 4 * order) / (8 * k * size);
    const double half = std::exp(size / 2);
    return sign * half * (series * inv_sqrtpi * kRootOfHalf.high / std::sqrt(size)) * half;
}

}  // namespace wb::cpu::math
