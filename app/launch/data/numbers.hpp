// Numbers as text, read the same way in every language of the system.
#pragma once

#include <absl/strings/charconv.h>

#include <charconv>
#include <optional>
#include <string_view>

#include "trace/launch.hpp"

namespace wb::launch {

// Nothing unless all of `text` is one number that fits.
template <class T, class... Base>
std::optional<T> parse_whole(std::string_view text, Base... base) {
    T value{};
    const char *begin = std::to_address(text.begin()), *end = begin + text.size();
    const auto is_whole = [&](auto read) { return read.ec == std::errc{} && read.ptr == end; };
    // The browser's C++ library reads only integers.
    if constexpr (std::is_floating_point_v<T>)
        return is_whole(absl::from_chars(begin, end, value)) ? std::optional(value) : std::nullopt;
    else
        return is_whole(std::from_chars(begin, end, value, base...)) ? std::optional(value) : std::nullopt;
}

template <class T>
Bytes bytes_of(T value) {
    Bytes bytes(sizeof value);
    write_as(bytes.data(), value);
    return bytes;
}

// A literal as C has it, or for a float or a double a fraction such as 1/9. Throws InputError.
Bytes parse_number(std::string_view text, Scalar type);
double parse_double(std::string_view text);

// A measurement, which unlike a literal never wraps round, and may be a whole number written as 3.0.
// False if `type` cannot hold it.
bool store_value(std::string_view text, Scalar type, std::byte* to);

}  // namespace wb::launch
