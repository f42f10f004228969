#include "compile/clang/learners_log.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <span>

#include "compile/clang/source_outline.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// An error, a warning or a note, with the code that it quotes.
struct Diagnostic {
    std::string place, text, quoted;
    std::string includers;  // its lines that start "In file included from"

    bool is_note() const { return text.starts_with("note: "); }
};

bool is_in_prelude(std::string_view place) {
    static const RE2 ours(R"(^(In file included from )?((\./)?warpbook/|<built-in>|<scratch space>))", RE2::Latin1);
    return RE2::PartialMatch(place, ours);
}

std::vector<Diagnostic> diagnostics_in(std::string_view log) {
    static const RE2 heading(R"(((?:\S.*?:\d+:\d+: )?)((?:(?:fatal )?error|warning|note): .*))", RE2::Latin1);
    std::vector<Diagnostic> all;
    Diagnostic next;
    for (const std::string_view line : lines_of(log)) {
        if (line.starts_with("In file included from ")) {
            if (!is_in_prelude(line)) next.includers.append(line).append("\n");
        } else if (line.starts_with(' ') && !all.empty()) {
            all.back().quoted.append(line).append("\n");
        } else if (RE2::FullMatch(line, heading, &next.place, &next.text)) {
            all.push_back(std::exchange(next, {}));
        }
    }
    return all;
}

bool only_points(const Diagnostic& note) {
    static const RE2 pointing(R"(\bhere$|expanded from|^note: (\(skipping|candidate \w+$|while |in instantiation))",
                              RE2::Latin1);
    return RE2::PartialMatch(note.text, pointing);
}

bool warns_of_host_code(const Diagnostic& diagnostic, const outline::Outline& file) {
    static const RE2 in_source(R"([^/]*:(\d+):(\d+): )", RE2::Latin1);
    size_t line = 0, column = 0;
    return diagnostic.text.starts_with("warning: ") && RE2::FullMatch(diagnostic.place, in_source, &line, &column) &&
           !file.is_device_at(line, column);
}

// `group` is an error or a warning, and then its notes.
std::string shown(std::span<Diagnostic> group) {
    const auto is_learners = [](const Diagnostic& each) { return !each.place.empty() && !is_in_prelude(each.place); };
    if (const auto cause = std::ranges::find_if(group, is_learners);
        is_in_prelude(group.front().place) && cause != group.end()) {
        group.front() = {cause->place, group.front().text, cause->quoted};
        *cause = {};
    }
    std::string text;
    std::set<std::string_view> said;
    for (const Diagnostic& each : group) {
        if (is_learners(each))
            text += each.includers + each.place + each.text + "\n" + each.quoted;
        else if (!each.text.empty() && !(each.is_note() && only_points(each)) && said.insert(each.text).second)
            text += each.text + "\n";
    }
    return text;
}

}  // namespace

std::string learners_log(std::string_view log, std::string_view source, std::string_view compiled) {
    std::vector<Diagnostic> all = diagnostics_in(log);
    if (all.empty()) return {};
    const outline::Outline file(source);
    std::string text;
    for (auto first = all.begin(); first != all.end();) {
        const auto end = std::find_if_not(first + 1, all.end(), std::mem_fn(&Diagnostic::is_note));
        if (compiled == source || !warns_of_host_code(*first, file)) text += shown({first, end});
        first = end;
    }
    RE2::GlobalReplace(&text, RE2("__WB_TPL", RE2::Latin1), "template");
    return text;
}

}  // namespace wb::compile
