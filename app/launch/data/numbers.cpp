#include "launch/data/numbers.hpp"

#include <cmath>
#include <limits>

#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

template <class T>
std::optional<T> real_literal(std::string_view text) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    const std::optional<T> value = parse_whole<T>(digits);
    return !value && digits.ends_with('f') ? parse_whole<T>(digits.substr(0, digits.size() - 1)) : value;
}

template <class T>
T parse_real(std::string_view text) {
    const size_t slash = text.find('/');
    const std::optional<T> above = real_literal<T>(trimmed(text.substr(0, slash))),
                           below = slash == std::string_view::npos ? std::optional(T{1})
                                                                   : real_literal<T>(trimmed(text.substr(slash + 1)));
    if (!above || !below || *below == 0)
        throw InputError(tr("'{}' is not a number that fits. Write decimals with a point, as in 2.5.", text));
    return *above / *below;
}

// As in C, a value may be given signed or unsigned: -1 and 4294967295 are the same 32 bits.
template <class T>
T parse_integer(std::string_view text) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    const bool negative = text.starts_with('-');
    const std::string_view digits = text.substr(negative || text.starts_with('+') ? 1 : 0);
    const auto magnitude =
        digits.starts_with("0x") ? parse_whole<uint64_t>(digits.substr(2), 16) : parse_whole<uint64_t>(digits);
    constexpr uint64_t kMax = std::numeric_limits<std::make_unsigned_t<T>>::max();
    if (!magnitude || *magnitude > (negative ? kMax / 2 + 1 : kMax))
        throw InputError(tr("'{}' is not a whole number that fits in {} bits.", text, 8 * sizeof(T)));
    return static_cast<T>(negative ? 0 - *magnitude : *magnitude);
}

template <class T>
std::optional<T> value_as(std::string_view text) {
    using Range = std::numeric_limits<T>;
    if constexpr (std::is_integral_v<T>)
        if (const std::optional<T> exact = parse_whole<T>(text)) return exact;
    const std::optional<double> value = parse_whole<double>(text);
    if (!value) return std::nullopt;
    bool fits = *value >= static_cast<double>(Range::lowest()) && *value <= static_cast<double>(Range::max());
    // Past 2^53 a double may no longer be the number that was written.
    if constexpr (std::is_integral_v<T>)
        fits = fits && *value == std::trunc(*value) && std::abs(*value) < 0x1p53;
    else
        fits = fits || !std::isfinite(*value);
    return fits ? std::optional(static_cast<T>(*value)) : std::nullopt;
}

}  // namespace

Bytes parse_number(std::string_view text, Scalar type) {
    return visit_scalar(type, [&]<class T>(T) {
        if constexpr (std::is_floating_point_v<T>)
            return bytes_of(parse_real<T>(trimmed(text)));
        else
            return bytes_of(parse_integer<T>(trimmed(text)));
    });
}

double parse_double(std::string_view text) { return parse_real<double>(text); }

bool store_value(std::string_view text, Scalar type, std::byte* to) {
    return visit_scalar(type, [&]<class T>(T) {
        const std::optional<T> value = value_as<T>(text);
        if (value) write_as(to, *value);
        return value.has_value();
    });
}

}  // namespace wb::launch
