// Finding plain text, and replacing it.
#pragma once

#include <vector>

#include "ui/editor/document.hpp"

namespace wb::ui {

struct SearchQuery {
    std::string text;
    bool match_case = false, whole_word = false;
};

// In rising order. They do not overlap.
std::vector<TextSpan> find_all(std::string_view text, const SearchQuery& query);

// Both go round the end of the text, and need at least one match.
TextSpan match_from(std::span<const TextSpan> matches, size_t offset);
TextSpan match_before(std::span<const TextSpan> matches, size_t offset);

void replace_matches(Document& document, std::span<const TextSpan> matches, std::string_view with);

}  // namespace wb::ui
