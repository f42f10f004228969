#include "explain/names.hpp"

#include <re2/re2.h>

#include <memory>
#include <mutex>
#include <unordered_map>

#include "text/text.hpp"

namespace wb::explain {
namespace {

std::string substituted(std::string_view text, const RE2& marker, auto&& value_of) {
    std::string result;
    std::array<std::string_view, 3> groups;
    while (marker.Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), marker.NumberOfCapturingGroups() + 1)) {
        result.append(text.begin(), groups[0].begin()).append(value_of(std::string(groups[1]), groups[2]));
        text = {groups[0].end(), text.end()};
    }
    return result.append(text);
}

const RE2& name_marker() {
    static const RE2 marker(R"(\{\{(\w+)\}\})", RE2::Latin1);
    return marker;
}

std::string with_names(const std::string& text, const Names& names, bool quoted) {
    return substituted(text, name_marker(), [&](const std::string& key, std::string_view) -> std::string {
        const auto found = names.find(key);
        if (found == names.end()) return quoted ? R"(\w+)" : "";
        if (quoted) return RE2::QuoteMeta(found->second);
        std::string code = found->second;
        std::erase(code, '`');  // a lookup is written for people
        return code;
    });
}

std::shared_ptr<const RE2> compiled(const std::string& pattern) {
    constexpr size_t kMaxKept = 4096;
    static std::mutex mutex;
    static std::unordered_map<std::string, std::shared_ptr<const RE2>> kept;
    const std::scoped_lock lock(mutex);
    if (kept.size() == kMaxKept) kept.clear();
    std::shared_ptr<const RE2>& regex = kept[pattern];
    RE2::Options options(RE2::Latin1);
    options.set_log_errors(false);
    if (!regex) regex = std::make_shared<RE2>(pattern, options);
    return regex;
}

std::shared_ptr<const RE2> compiled(const std::string& pattern, const Names& names) {
    return uses_names(pattern) ? compiled(with_names(pattern, names, true)) : compiled(pattern);
}

}  // namespace

std::string pattern_error(const std::string& pattern) { return pattern.empty() ? "" : compiled(pattern, {})->error(); }

std::optional<size_t> match(const std::string& pattern, std::string_view text, Names& names) {
    const auto regex = compiled(pattern, names);
    // Groups cost far more than the match does, so only those up to the last named one are asked for.
    const std::map<int, std::string>& named = regex->CapturingGroupNames();
    std::vector<std::string_view> groups(named.empty() ? 1 : static_cast<size_t>(named.rbegin()->first) + 1);
    if (!regex->Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), static_cast<int>(groups.size())))
        return std::nullopt;
    std::string_view place = groups[0];
    for (const auto& [index, name] : named) {
        const std::string_view group = groups[static_cast<size_t>(index)];
        if (group.empty()) continue;
        if (name == "at")
            place = group;
        else
            names.try_emplace(name, group);
    }
    return place.data() - text.data();
}

bool matches(const std::string& pattern, std::string_view text) { return RE2::PartialMatch(text, *compiled(pattern)); }

bool uses_names(std::string_view pattern) { return pattern.find("{{") != std::string_view::npos; }

bool captures_names(std::string_view pattern) { return pattern.find("(?P<") != std::string_view::npos; }

bool knows_names(std::string_view text, const Names& names) {
    for (std::string key; RE2::FindAndConsume(&text, name_marker(), &key);)
        if (!names.contains(key)) return false;
    return true;
}

std::string replace_all(std::string text, const std::string& pattern, const std::string& replacement,
                        const Names& names) {
    RE2::GlobalReplace(&text, *compiled(pattern, names), with_names(replacement, names, false));
    return text;
}

std::string fill_in(const std::string& text, const Names& names) {
    static const RE2 marker(R"(\{(\w+)\|([^{}]*)\})", RE2::Latin1);
    return substituted(translated(text), marker, [&](const std::string& key, std::string_view otherwise) {
        const auto found = names.find(key);
        if (found == names.end()) return std::string(otherwise);
        std::string name = found->second;
        if (key == "lookup") return std::string(translated(name));
        std::erase(name, '`');
        return "`" + name + "`";
    });
}

}  // namespace wb::explain
