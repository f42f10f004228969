#include "course/tolerance.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "text/text.hpp"

namespace wb::course {
namespace {

constexpr double kMovedShare = 0.1;  // of the relative tolerance

double value_in(const BufferTrace& buffer, size_t cell) {
    return buffer.visit_value(cell, [](auto value) { return static_cast<double>(value); });
}

// The size that a quarter of the finite numbers other than 0 stay below. A few large ones do not raise it.
double lower_quartile(std::vector<double> sizes) {
    std::erase_if(sizes, [](double size) { return size == 0 || !std::isfinite(size); });
    if (sizes.empty()) return 0;
    const auto quartile = sizes.begin() + std::ssize(sizes) / 4;
    std::ranges::nth_element(sizes, quartile);
    return *quartile;
}

// A launch whose floating-point inputs are each moved a little, up or down.
struct MovedLaunch {
    Launch launch;
    double largest_input = 0;

    MovedLaunch(const launch::LaunchResult& solved, double by, uint64_t seed)
        : launch(solved.launch), by_(by), seed_(seed) {
        launch.checks = false;
        for (Argument& argument : launch.arguments) {
            auto* spec = std::get_if<BufferSpec>(&argument);
            if (spec == nullptr || spec->type < Scalar::Float || spec->fill == Fill::None) continue;
            Bytes bytes(spec->bytes());
            fill_cells(*spec, bytes, 0, spec->cells());
            move(spec->type, bytes);
            spec->fill = Fill::Given;
            spec->contents = std::make_shared<const Bytes>(std::move(bytes));
        }
        for (const signature::Variable& variable : solved.kernel->variables)
            if (variable.scalar >= Scalar::Float && launch.symbols.contains(variable.symbol))
                move(variable.scalar, launch.symbols[variable.symbol]);
    }

private:
    void move(Scalar type, Bytes& bytes) {
        visit_scalar(type, [&]<class T>(T) {
            for (size_t at = 0; at < bytes.size(); at += sizeof(T)) {
                const auto value = static_cast<double>(read_as<T>(&bytes[at]));
                largest_input = std::max(largest_input, std::abs(value));
                write_as(&bytes[at], static_cast<T>(value * (1 + by_ * (2 * random_fraction(seed_, moved_++) - 1))));
            }
        });
    }

    double by_;
    uint64_t seed_;
    size_t moved_ = 0;
};

// A number as a program printed it, and the text before it.
struct PrintedNumber {
    std::string before, digits;
    double value = 0;
    double last_place = 0;  // what its last digit is worth; 0 for a whole number
};

// The last has no digits, and holds the rest of the line.
std::vector<PrintedNumber> numbers_in(std::string_view line) {
    static const RE2 number(R"((.*?)(-?\d+(?:\.(\d+))?(?:[eE]([-+]?\d{1,4}))?))", RE2::Latin1),
        spaces(R"(\s+)", RE2::Latin1);
    std::vector<PrintedNumber> found;
    PrintedNumber next;
    for (std::string decimals, exponent;
         RE2::Consume(&line, number, &next.before, &next.digits, &decimals, &exponent);) {
        next.value = std::strtod(next.digits.c_str(), nullptr);
        next.last_place =
            decimals.empty() && exponent.empty()
                ? 0
                : std::pow(10.0, std::strtod(exponent.c_str(), nullptr) - static_cast<double>(decimals.size()));
        found.push_back(next);
    }
    found.push_back({std::string(line)});
    for (PrintedNumber& each : found)
        RE2::GlobalReplace(&(each.before = std::string(trimmed(each.before))), spaces, " ");
    return found;
}

bool same_number(const PrintedNumber& got, const PrintedNumber& wanted, Tolerance tolerance, double slack) {
    constexpr double kManyDigits = 1000, kOnePlace = 1.001;
    if (got.before != wanted.before || got.digits.empty() != wanted.digits.empty()) return false;
    if (got.digits == wanted.digits) return true;
    if (got.last_place == 0 && wanted.last_place == 0)
        return tolerance.absolute > 0 && std::abs(got.value - wanted.value) <= tolerance.absolute;
    // 7.000000 for 7 is another format. 999.999 for 1000 is only how %g rounds.
    if (got.value == wanted.value) return got.last_place != 0 && wanted.last_place != 0;
    // The least difference can tip the last digit, but in a short number that digit is most of the answer.
    if (std::abs(wanted.value) >= kManyDigits * wanted.last_place) slack += kOnePlace * wanted.last_place;
    return tolerance.accepts(got.value, wanted.value, slack);
}

}  // namespace

bool Tolerance::accepts(double value, double right, double slack) const {
    return value == right || (std::isnan(value) && std::isnan(right)) ||
           (std::isfinite(right) && std::abs(value - right) <= relative * std::abs(right) + slack + absolute);
}

std::vector<std::vector<double>> measure_slack(const launch::LaunchResult& solved, Tolerance tolerance,
                                               const std::stop_token& cancel) {
    constexpr uint64_t kTrials = 4;
    const std::vector<BufferTrace>& buffers = solved.traced.trace.buffers;
    std::vector<std::vector<double>> slack(buffers.size());
    for (size_t i = 0; i < buffers.size(); ++i)
        if (buffers[i].spec.type >= Scalar::Float && solved.traced.coverage[i].touched())
            slack[i].resize(buffers[i].spec.cells());
    if (std::ranges::all_of(slack, &std::vector<double>::empty)) return slack;

    const cpu::Program program = cpu::decode(solved.build->module, solved.kernel->symbol);
    cpu::Engine engine;
    Trace trace;
    double largest_input = 0;
    for (uint64_t trial = 0; trial < kTrials; ++trial) {
        const MovedLaunch moved(solved, kMovedShare * tolerance.relative, trial);
        largest_input = moved.largest_input;
        if (largest_input == 0) break;
        engine.run(program, moved.launch, trace, {.cancel = cancel, .step_budget = solved.step_budget});
        for (size_t i = 0; i < buffers.size() && trace.faults.empty() && !cancel.stop_requested(); ++i)
            for (size_t cell = 0; cell < slack[i].size(); ++cell)
                slack[i][cell] = std::fmax(slack[i][cell],
                                           2 * std::abs(value_in(trace.buffers[i], cell) - value_in(buffers[i], cell)));
    }

    for (size_t i = 0; i < buffers.size(); ++i) {
        std::vector<double> sizes(slack[i].size());
        for (size_t cell = 0; cell < sizes.size(); ++cell)
            if (const double value = value_in(buffers[i], cell); buffers[i].writes[cell] != 0 && std::isfinite(value))
                sizes[cell] = std::abs(value);
        if (sizes.empty()) continue;
        const double largest = std::ranges::max(sizes);
        // A jump, as at a threshold, is no rounding. So the slack stays within what a product of two inputs could lose.
        const double most = tolerance.relative * std::max({largest, largest_input, largest_input * largest_input});
        // Terms can also cancel that come from whole numbers or from constants, and those cannot be moved.
        const double least =
            kMovedShare * tolerance.relative * (largest_input == 0 ? largest : lower_quartile(std::move(sizes)));
        for (double& each : slack[i]) each = std::min(each, most) + least;
    }
    return slack;
}

std::optional<size_t> first_different_line(std::string_view got, std::string_view wanted, Tolerance tolerance) {
    const std::vector<std::string_view> got_lines = lines_of(trimmed(got)), wanted_lines = lines_of(trimmed(wanted));
    std::vector<double> sizes;
    for (const std::string_view line : wanted_lines)
        for (const PrintedNumber& number : numbers_in(line))
            if (number.last_place != 0) sizes.push_back(std::abs(number.value));
    const double slack = kMovedShare * tolerance.relative * lower_quartile(std::move(sizes));
    const auto same_line = [&](std::string_view one, std::string_view other) {
        return one == other || std::ranges::equal(numbers_in(one), numbers_in(other),
                                                  [&](const PrintedNumber& a, const PrintedNumber& b) {
                                                      return same_number(a, b, tolerance, slack);
                                                  });
    };
    const auto [got_end, wanted_end] = std::ranges::mismatch(got_lines, wanted_lines, same_line);
    if (got_end == got_lines.end() && wanted_end == wanted_lines.end()) return std::nullopt;
    return static_cast<size_t>(got_end - got_lines.begin());
}

}  // namespace wb::course
