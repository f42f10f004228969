#include "ui/editor/completion.hpp"

#include <map>
#include <set>

#include "text/text.hpp"
#include "ui/editor/known_names.hpp"
#include "ui/editor/syntax.hpp"
#include "ui/kit/code.hpp"

namespace wb::ui {
namespace {

using NameList = std::vector<std::string_view>;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool starts_like(std::string_view name, std::string_view typed) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    const auto starts = [&](size_t at) {
        return std::ranges::equal(name.substr(at, typed.size()), typed, {}, lower, lower);
    };
    return starts(0) || starts(std::min(name.find_first_not_of('_'), name.size()));
}

// Those that start like `typed`, the nearest to `word` first. `word` itself is left out.
NameList names_in_file(std::string_view code, TextSpan word, std::string_view typed) {
    std::map<std::string_view, size_t> distances;
    for (size_t at = 0; at < code.size(); ++at) {
        if (!is_name_character(code[at])) continue;
        const TextSpan span = name_around(code, at);
        at = span.end;
        if (span == word || !is_name(span.in(code)) || !starts_like(span.in(code), typed)) continue;
        const size_t distance = std::max(span.begin, word.begin) - std::min(span.begin, word.begin);
        size_t& least = distances.try_emplace(span.in(code), distance).first->second;
        least = std::min(least, distance);
    }
    std::multimap<size_t, std::string_view> by_distance;
    for (const auto& [name, distance] : distances) by_distance.emplace(distance, name);
    NameList names;
    for (const auto& [distance, name] : by_distance) names.push_back(name);
    return names;
}

}  // namespace

Completions completions_at(std::string_view code, size_t cursor, Dialect dialect, Offer offer) {
    constexpr size_t kLeastTyped = 2, kMaxNames = 200;
    const TextSpan word = name_around(code, cursor);
    const std::string_view typed = TextSpan{word.begin, cursor}.in(code),
                           before = trimmed(TextSpan{line_start(code, cursor), word.begin}.in(code));
    const auto last_word = [](std::string_view text) { return name_around(text, text.size()).in(text); };
    const bool is_member = before.ends_with('.') || before.ends_with("->");
    const std::string_view owner = before.ends_with('.') ? last_word(before.substr(0, before.size() - 1)) : "";
    const auto is_number = [](std::string_view text) { return !text.empty() && !is_name(text); };
    if (is_number(typed) || is_number(owner) || before.starts_with("#include")) return {};

    const bool is_axis = dialect == Dialect::Cuda && is_among(owner, {"threadIdx", "blockIdx", "blockDim", "gridDim"});
    NameList all;
    if (is_axis) {
        all = {"x", "y", "z"};
    } else if (before == "#") {
        all = {"include", "define", "pragma", "if", "ifdef", "ifndef", "else", "elif", "endif", "undef"};
    } else {
        all = names_in_file(code, word, typed);
        if (!is_member) {
            all.insert(all.end(), known_names(dialect).begin(), known_names(dialect).end());
            all.insert(all.end(), keywords().begin(), keywords().end());
        }
    }

    if (offer == Offer::Unasked) {
        const bool declares = is_among(last_word(before), {"int", "float", "double", "char", "bool", "auto", "size_t",
                                                           "void", "dim3", "struct", "define"});
        const bool just_after_dot = is_axis && code[cursor - 1] == '.';
        if (cursor != word.end || (typed.size() < kLeastTyped && !just_after_dot) ||
            (declares && !typed.starts_with("__")) || std::ranges::find(all, typed) != all.end())
            return {};
    }
    std::erase_if(all, [&](std::string_view name) { return !starts_like(name, typed); });
    std::ranges::stable_partition(all, [&](std::string_view name) { return name.starts_with(typed); });
    Completions found{word};
    std::set<std::string_view> seen;
    for (const std::string_view name : all)
        if (found.names.size() < kMaxNames && seen.insert(name).second) found.names.emplace_back(name);
    return found;
}

}  // namespace wb::ui
