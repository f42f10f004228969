// The little that the editor knows of C++: what is code, which brackets are pairs, and which name is at a place.
#pragma once

#include <optional>

#include "ui/editor/document.hpp"

namespace wb::ui {

// Comments, and what stands between quotes, become spaces, so everything else keeps its offset. The functions below
// take such a text.
std::string code_only(std::string_view text);

// The bracket that the cursor touches, the one before it first.
std::optional<size_t> bracket_beside(std::string_view code, size_t cursor);
std::optional<size_t> matching_bracket(std::string_view code, size_t bracket);

// The name that holds the character at `at`, after those that it is a member of: "threadIdx.x". Empty if there is none.
std::string_view qualified_name_at(std::string_view code, size_t at);

bool is_name(std::string_view word);  // and not a number

}  // namespace wb::ui
