#include "launch/data/size_expression.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <cmath>
#include <vector>

#include "text/constants.hpp"
#include "text/source.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

double value_of_name(const std::string& name, const SizeNames& names) {
    if (const auto number = names.numbers.find(name); number != names.numbers.end())
        return static_cast<double>(number->second);
    std::vector<std::string> known;
    known.reserve(names.numbers.size() + 2);
    for (const auto& number : names.numbers) known.push_back(number.first);
    for (const auto& [built_in, extent] : {std::pair("gridDim", names.shape.grid), {"blockDim", names.shape.block}}) {
        for (int axis = 0; axis < 3; ++axis)
            if (name == fmt::format("{}.{}", built_in, "xyz"[axis])) return extent[axis];
        known.push_back(fmt::format("{}.x", built_in));
    }
    const std::string code = without_comments(names.source);
    if (const double constant = Constants(code).value(name); std::abs(constant) <= UINT32_MAX) return constant;
    throw InputError(tr("A size cannot use '{}'. It can use the constants of the code, and {}.", name,
                        fmt::format("{}", fmt::join(known, ", "))));
}

// With numbers in the place of names. An x separates two axes wherever an operator could stand, so it can be a name
// too.
std::vector<std::string> axes_in_numbers(std::string_view size, const SizeNames& names) {
    static const RE2 separator(R"(\s*[xX])", RE2::Latin1), digits(R"(\s*(\d+))", RE2::Latin1),
        name(R"(\s*([A-Za-z_\x80-\xff][\w\x80-\xff]*(?:\.[xyz]\b)?))", RE2::Latin1), sign(R"(\s*(\S))", RE2::Latin1);
    std::string spaced(size), word;
    RE2::GlobalReplace(&spaced, "×", " x ");
    std::vector<std::string> axes(1);
    bool after_operand = false;
    for (std::string_view rest = spaced;;) {
        if (after_operand && RE2::Consume(&rest, separator)) {
            axes.emplace_back();
            after_operand = false;
        } else if (RE2::Consume(&rest, digits, &word)) {
            axes.back() += " " + word;
            after_operand = true;
        } else if (RE2::Consume(&rest, name, &word)) {
            const double value = value_of_name(word, names);
            axes.back() += fmt::format("(0{:+.0f})", value);
            after_operand = true;
        } else if (RE2::Consume(&rest, sign, &word)) {
            axes.back() += word;
            after_operand = word == ")";
        } else {
            return axes;
        }
    }
}

}  // namespace

Dim3 evaluate_size(std::string_view text, const SizeNames& names) {
    constexpr size_t kLongest = 200;
    if (text.size() > kLongest) throw InputError(tr("A size can have at most {} characters.", kLongest));
    if (text.find(',') != std::string_view::npos)
        throw InputError(tr("Write a buffer's size without commas, as in int[1024] or int[32x32]."));
    const std::vector<std::string> axes = axes_in_numbers(text, names);
    Dim3 extent;
    for (size_t axis = 0; axis < axes.size(); ++axis) {
        const double size = Constants("").value(axes[axis]);
        if (axis > 2 || !std::isfinite(size))
            throw InputError(
                tr("'{}' is not a size. Write a whole number such as 64, an expression such as n*3, or two or three "
                   "of those with x between them.",
                   text));
        if (size > UINT32_MAX)
            throw InputError(
                tr("Warpbook traces at most {} cells, in all buffers together.", format_count(limits::kCells)));
        extent[static_cast<int>(axis)] = static_cast<uint32_t>(std::max(size, 0.0));
    }
    return extent;
}

}  // namespace wb::launch
