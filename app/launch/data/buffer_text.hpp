// The parts of a buffer's notation, TYPE[SIZE]=FILL, for whatever reads one or changes one part of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wb::launch {

struct BufferText {
    std::string type;  // empty if the text is only a fill
    std::string size;  // empty for that of the data, or else the launch's usual one
    std::string fill;

    static BufferText of(std::string_view text);
    std::string text() const;
    bool has_list() const { return fill.starts_with('{') && fill.ends_with('}'); }
    bool has_data() const;  // a list or a file
};

// A fill such as csv("a.csv") or rgb("cat.png"). The name is a key of LaunchConfig::files, and never a path.
struct FileFill {
    std::string name;
    uint32_t channels = 0;  // 1, 3 or 4 for a picture, and 0 for a table

    static std::optional<FileFill> of(std::string_view fill);
    static std::optional<FileFill> in_argument(std::string_view text) { return of(BufferText::of(text).fill); }
    std::string text() const;
};

inline constexpr std::string_view kSamplePicture = "sample";

// Whether it has more than plain sizes and the fills iota, random and a number, or a variable's plain list.
bool uses_data_notation(std::string_view argument);

}  // namespace wb::launch
