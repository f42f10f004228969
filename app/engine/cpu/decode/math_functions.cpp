#include "engine/cpu/decode/math_functions.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numbers>

#include "engine/cpu/block.hpp"
#include "engine/cpu/builtins.hpp"
#include "engine/cpu/decode/math_special.hpp"
#include "ptx/library.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::cpu {
namespace math {
namespace {

// A double holds every float and every int.
struct In {
    double x = 0, y = 0, z = 0, w = 0;
    bool single = false;
};

struct Entry {
    std::string_view name;
    std::string_view types;  // of the result and then the parameters: r is float or double, and i is int
    double (*of)(const In&);
};

// An infinite part wins over NaN, but a sum that only overflows does not.
double length(const In& a) {
    const auto parts = {a.x, a.y, a.z, a.w};
    if (std::ranges::any_of(parts, [](double part) { return std::isinf(part); })) return INFINITY;
    if (std::ranges::any_of(parts, [](double part) { return std::isnan(part); })) return NAN;
    return std::hypot(std::hypot(a.x, a.y), std::hypot(a.z, a.w));
}

// Halving keeps a length just past the largest double from becoming infinite.
double inverse_length(const In& a) {
    return std::isinf(length(a)) ? 0.25 / length({a.x / 4, a.y / 4, a.z / 4, a.w / 4}) : 1 / length(a);
}

double next_after(const In& a) {
    return a.single ? std::nextafter(static_cast<float>(a.x), static_cast<float>(a.y)) : std::nextafter(a.x, a.y);
}

double exponent(const In& a) { return a.x == 0 || std::isnan(a.x) ? INT_MIN : std::ilogb(a.x); }

// Plain lgamma writes the sign to a global variable, and blocks run on several cores.
double log_gamma(const In& a) {
    int sign = 0;
    return lgamma_r(a.x, &sign);
}

// The C library takes a step for each order, and cannot be stopped on its way.
double bessel(double (*of_order)(int, double), const In& a) {
    constexpr int kHighestOrder = 10'000;
    if (a.x > kHighestOrder)
        throw Unsupported(tr("Warpbook computes jn and yn only up to the order {}.", kHighestOrder));
    return a.x < 0 ? NAN : of_order(static_cast<int>(a.x), a.y);
}

// CUDA gives the three lowest bits of the quotient, with its sign.
double quotient(const In& a) {
    int bits = 0;
    return std::isnan(std::remquo(a.x, a.y, &bits)) ? 0 : bits % 8;
}

constexpr auto kLibrary = std::to_array<Entry>({
    {"acos", "rr", [](const In& a) { return std::acos(a.x); }},
    {"acosh", "rr", [](const In& a) { return std::acosh(a.x < 1 ? NAN : a.x); }},  // musl gives some of those a number
    {"asin", "rr", [](const In& a) { return std::asin(a.x); }},
    {"asinh", "rr", [](const In& a) { return std::asinh(a.x); }},
    {"atan", "rr", [](const In& a) { return std::atan(a.x); }},
    {"atan2", "rrr", [](const In& a) { return std::atan2(a.x, a.y); }},
    {"atanh", "rr", [](const In& a) { return std::atanh(a.x); }},
    {"cbrt", "rr", [](const In& a) { return cube_root(a.x); }},
    {"cos", "rr", [](const In& a) { return std::cos(a.x); }},
    {"cosh", "rr", [](const In& a) { return std::cosh(a.x); }},
    {"cospi", "rr", [](const In& a) { return cospi(a.x); }},
    {"cyl_bessel_i0", "rr", [](const In& a) { return bessel_i(0, a.x); }},
    {"cyl_bessel_i1", "rr", [](const In& a) { return bessel_i(1, a.x); }},
    {"erf", "rr", [](const In& a) { return std::erf(a.x); }},
    {"erfc", "rr", [](const In& a) { return std::erfc(a.x); }},
    {"erfcinv", "rr", [](const In& a) { return erfcinv(a.x); }},
    {"erfcx", "rr", [](const In& a) { return erfcx(a.x); }},
    {"erfinv", "rr", [](const In& a) { return erfinv(a.x); }},
    {"exp", "rr", [](const In& a) { return std::exp(a.x); }},
    {"exp10", "rr", [](const In& a) { return std::pow(10.0, a.x); }},
    {"exp2", "rr", [](const In& a) { return std::exp2(a.x); }},
    {"expm1", "rr", [](const In& a) { return std::expm1(a.x); }},
    {"fdim", "rrr", [](const In& a) { return std::fdim(a.x, a.y); }},
    {"fmod", "rrr", [](const In& a) { return std::fmod(a.x, a.y); }},
    {"hypot", "rrr", [](const In& a) { return std::hypot(a.x, a.y); }},
    {"ilogb", "ir", exponent},
    {"j0", "rr", [](const In& a) { return j0(a.x); }},
    {"j1", "rr", [](const In& a) { return j1(a.x); }},
    {"jn", "rir", [](const In& a) { return bessel(jn, a); }},
    {"ldexp", "rri", [](const In& a) { return std::ldexp(a.x, static_cast<int>(a.y)); }},
    {"lgamma", "rr", log_gamma},
    {"log", "rr", [](const In& a) { return std::log(a.x); }},
    {"log10", "rr", [](const In& a) { return std::log10(a.x); }},
    {"log1p", "rr", [](const In& a) { return std::log1p(a.x); }},
    {"log2", "rr", [](const In& a) { return std::log2(a.x); }},
    {"logb", "rr", [](const In& a) { return std::logb(a.x); }},
    {"nextafter", "rrr", next_after},
    {"norm3d", "rrrr", length},
    {"norm4d", "rrrrr", length},
    {"normcdf", "rr", [](const In& a) { return normcdf(a.x); }},
    {"normcdfinv", "rr", [](const In& a) { return 0 - std::numbers::sqrt2 * erfcinv(2 * a.x); }},
    {"pow", "rrr", [](const In& a) { return std::pow(a.x, a.y); }},
    {"quotient", "irr", quotient},  // remquo's second result, since no function here takes a pointer
    {"rcbrt", "rr", [](const In& a) { return 1 / cube_root(a.x); }},
    {"remainder", "rrr", [](const In& a) { return std::remainder(a.x, a.y); }},
    {"rhypot", "rrr", inverse_length},
    {"rnorm3d", "rrrr", inverse_length},
    {"rnorm4d", "rrrrr", inverse_length},
    {"round", "rr", [](const In& a) { return std::round(a.x); }},
    {"rsqrt", "rr", [](const In& a) { return 1 / std::sqrt(a.x); }},
    {"sin", "rr", [](const In& a) { return std::sin(a.x); }},
    {"sinh", "rr", [](const In& a) { return std::sinh(a.x); }},
    {"sinpi", "rr", [](const In& a) { return sinpi(a.x); }},
    {"tan", "rr", [](const In& a) { return std::tan(a.x); }},
    {"tanh", "rr", [](const In& a) { return std::tanh(a.x); }},
    {"tgamma", "rr", [](const In& a) { return std::tgamma(a.x); }},
    {"y0", "rr", [](const In& a) { return y0(a.x); }},
    {"y1", "rr", [](const In& a) { return y1(a.x); }},
    {"yn", "rir", [](const In& a) { return bessel(yn, a); }},
});

// `offset` is the function's place in the library.
template <class Real>
void call(Warp& warp, const Op& op) {
    constexpr uint64_t kStepsForACall = 32;  // about the length of NVIDIA's code, so that an endless loop ends as soon
    const Entry& function = kLibrary[static_cast<size_t>(op.offset)];
    const CallSite& site = warp.block.run.program.calls[op.aux];
    for_lanes(warp.active, [&](unsigned lane) {
        const auto argument = [&](size_t index) -> double {
            if (index >= site.arguments.size()) return 0;
            const std::byte* at = param_of(warp, lane, site.arguments[index]);
            if (function.types[index + 1] == 'i') return read_as<int32_t>(at);
            return read_as<Real>(at);
        };
        const double value = function.of({argument(0), argument(1), argument(2), argument(3), sizeof(Real) == 4});
        std::byte* result = param_of(warp, lane, site.results[0]);
        if (function.types[0] == 'i')
            write_as(result, static_cast<int32_t>(value));
        else if (sizeof(Real) == 4 && std::isnan(value))
            write_as(result, INT32_MAX);  // the GPU's one NaN
        else
            write_as(result, static_cast<Real>(value));
    });
    warp.block.worker.steps += kStepsForACall;
}

bool fits(const Entry& function, const CallSite& site, uint32_t real_bytes) {
    const auto holds = [&](const Extent& extent, char type) { return extent.bytes == (type == 'i' ? 4 : real_bytes); };
    return std::ranges::equal(site.results, function.types.substr(0, 1), holds) &&
           std::ranges::equal(site.arguments, function.types.substr(1), holds);
}

}  // namespace
}  // namespace math

std::optional<Op> math_call(std::string_view name, const CallSite& site) {
    if (!name.starts_with(ptx::kMathematicsPrefix)) return std::nullopt;
    name.remove_prefix(ptx::kMathematicsPrefix.size());
    for (size_t i = 0; i < math::kLibrary.size(); ++i) {
        const math::Entry& function = math::kLibrary[i];
        const bool single = name.ends_with('f') && name.substr(0, name.size() - 1) == function.name;
        if ((single || name == function.name) && math::fits(function, site, single ? 4 : 8))
            return Op{.run = single ? math::call<float> : math::call<double>, .offset = static_cast<int64_t>(i)};
    }
    return std::nullopt;
}

}  // namespace wb::cpu
