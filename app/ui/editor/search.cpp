#include "ui/editor/search.hpp"

#include <re2/re2.h>

namespace wb::ui {

std::vector<TextSpan> find_all(std::string_view text, const SearchQuery& query) {
    if (query.text.empty()) return {};
    // RE2 knows the capitals of every alphabet.
    RE2::Options options(RE2::Quiet);
    options.set_literal(true);
    options.set_case_sensitive(query.match_case);
    const RE2 pattern(query.text, options);
    const auto splits_name = [&](size_t at) {
        return at > 0 && at < text.size() && is_name_character(text[at - 1]) && is_name_character(text[at]);
    };
    std::vector<TextSpan> matches;
    std::string_view found;
    for (size_t from = 0; pattern.Match(text, from, text.size(), RE2::UNANCHORED, &found, 1);) {
        const auto begin = static_cast<size_t>(found.data() - text.data());
        const TextSpan match{begin, begin + found.size()};
        const bool counts = !query.whole_word || (!splits_name(match.begin) && !splits_name(match.end));
        if (counts) matches.push_back(match);
        from = counts ? match.end : next_character(text, begin);
    }
    return matches;
}

TextSpan match_from(std::span<const TextSpan> matches, size_t offset) {
    const auto found = std::ranges::lower_bound(matches, offset, {}, &TextSpan::begin);
    return found == matches.end() ? matches.front() : *found;
}

TextSpan match_before(std::span<const TextSpan> matches, size_t offset) {
    const auto found = std::ranges::lower_bound(matches, offset, {}, &TextSpan::begin);
    return found == matches.begin() ? matches.back() : *(found - 1);
}

void replace_matches(Document& document, std::span<const TextSpan> matches, std::string_view with) {
    std::vector<TextChange> changes;
    changes.reserve(matches.size());
    for (const TextSpan match : matches) changes.push_back({match, with});
    document.apply(changes);
}

}  // namespace wb::ui
