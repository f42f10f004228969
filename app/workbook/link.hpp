// Links: the part of an address after its #, which a browser sends to no server. docs/links.md gives the format.
// A link is a stranger's input, so it is read within limits and cannot name a folder.
#pragma once

#include <optional>

#include "workbook/slide.hpp"

namespace wb::workbook {

// Of the fragment, which every browser can hold; and of the workbook that it unpacks to.
inline constexpr uint32_t kMaxLinkCharacters = 60'000, kMaxLinkBytes = 250'000;
// Takes the place of the site's address in a link from a program that knows of no site.
inline constexpr std::string_view kLinkScheme = "warpbook:";

struct Link {
    enum class Kind : uint8_t { FirstScreen, Code, Explore, Lessons, Lesson, Errors, Error, Program };

    Kind kind = Kind::FirstScreen;
    std::string name;  // of a lesson, or an error page's cause
    std::string pack;  // of a teacher's lesson
    Slide slide;       // for Kind::Code

    bool operator==(const Link&) const = default;
};

// Whether it is an address with a fragment, or one of Warpbook's fragments with its #, and so not a file or code.
bool is_link(std::string_view text);
// Takes a whole address, or a fragment with or without its #. Throws InputError.
Link read_link(std::string_view text);
// Without the #. Nothing if the code is past the limits.
std::optional<std::string> fragment_of(const Link& link);

}  // namespace wb::workbook
