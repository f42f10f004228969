// The word that a compiler's message is about.
//
// NVRTC and nvcc give no column. They quote the line with a caret beneath it, but after preprocessing, with its macros
// expanded and its comments and spaces gone. So the quote is lined up with the learner's line, token by token. The same
// works for clang's and GCC's quotes, and keeps the place while the learner types elsewhere on the line.
#pragma once

#include <optional>

#include "explain/log.hpp"
#include "ui/editor/document.hpp"

namespace wb::ui {

// What a message gives away about its place in the line, the best clue first.
struct Culprit {
    std::string quote;  // empty if the message quotes no code
    size_t caret = 0;   // an offset in `quote`
    size_t column = 0;  // in bytes, from 1, or 0
    std::string name;   // the first that the message's text has in quotes
};

Culprit culprit_of(const explain::Message& message);

// Nothing if the clues do not fit this line.
std::optional<TextSpan> find_culprit(const Culprit& culprit, std::string_view line);

}  // namespace wb::ui
