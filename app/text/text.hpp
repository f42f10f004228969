// Every string that a user reads passes through here, with its English wording as the key.
// Placeholders are fmt's. Text between ** is stressed where the front end can show that.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wb {

// In the current language, or as it is if that has no such text. For wording that comes from data files.
std::string_view translated(std::string_view english);

std::string format_translated(fmt::string_view english, fmt::format_args args);
std::string format_counted(uint64_t count, std::string_view one, std::string_view many, fmt::format_args args);

// The wording must be a literal in the call, where the test of the translations finds it.
template <class... Args>
std::string tr(fmt::format_string<const Args&...> english, const Args&... args) {
    return format_translated(english.get(), fmt::make_format_args(args...));
}

// "1,024"
std::string format_count(uint64_t number);

// Chooses the wording by `count`, which is placeholder {0}. `many` is the key of the translations.
template <class... Args>
std::string tr_count(uint64_t count, std::string_view one, std::string_view many, const Args&... args) {
    const std::string number = format_count(count);
    return format_counted(count, one, many, fmt::make_format_args(number, args...));
}

std::string without_emphasis(std::string text);

std::string_view trimmed(std::string_view text);

// Of a file's name, with its dot and in lower case, since Windows does not tell PROG.CU from prog.cu.
std::string extension_of(std::string_view name);
// Always gives one piece more than there are separators.
std::vector<std::string_view> split(std::string_view text, char separator);
// A final newline does not start another line.
std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace wb
