// Checking error pages. WARPBOOK_PAGES=a,b limits the tests to the causes whose names contain a or b.
#pragma once

#include <fmt/ranges.h>

#include "explain/explain.hpp"
#include "platform/parallel.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {

inline std::vector<const explain::Page*> chosen_pages() {
    const char* wanted = std::getenv("WARPBOOK_PAGES");
    std::vector<const explain::Page*> pages;
    for (const explain::Page& page : explain::catalogue())
        if (std::ranges::any_of(split(wanted != nullptr ? wanted : "", ','),
                                [&](std::string_view part) { return page.cause.find(part) != std::string::npos; }))
            pages.push_back(&page);
    REQUIRE_FALSE(pages.empty());
    return pages;
}

// The examples take a second or two each to compile, so each core takes the next page that is free.
inline void check_on_all_cores(const std::function<void(const explain::Page&)>& check) {
    const std::vector<const explain::Page*> pages = chosen_pages();
    platform::in_parallel(pages.size(), [&](size_t i) {
        CAPTURE(pages[i]->cause);
        check(*pages[i]);
    });
}

// "cause:3,7 guess? ?12": each problem with its lines, and then each unrecognised error with its line.
inline std::string summary_of(const explain::Explanation& explanation) {
    std::vector<std::string> parts;
    parts.reserve(explanation.problems.size());
    for (const explain::Problem& problem : explanation.problems)
        parts.push_back(fmt::format("{}{}{}{}", problem.page->cause, problem.certain() ? "" : "?",
                                    problem.lines().empty() ? "" : ":", fmt::join(problem.lines(), ",")));
    for (const explain::Message& message : explanation.unrecognised)
        if (message.severity == explain::Severity::Error) parts.push_back(fmt::format("?{}", message.line));
    return fmt::format("{}", fmt::join(parts, " "));
}

// The log must give this one problem, and leave no error unexplained. With `may_guess` it can be one cause of several.
inline explain::Problem check_yields(const explain::Page& page, const std::string& log, const std::string& source,
                                     bool may_guess) {
    const explain::Explanation explanation = explain::explain(log, source);
    std::string found;
    for (const explain::Problem& problem : explanation.problems) {
        const bool is_among = std::ranges::count(problem.alternatives, &page) != 0 || problem.page == &page;
        found += may_guess && is_among ? page.cause : problem.page->cause + (problem.certain() ? "" : "?");
        found += &problem == &explanation.problems.back() ? "" : " ";
    }
    for (const explain::Message& message : explanation.unrecognised)
        if (message.severity == explain::Severity::Error) found += " unrecognised: " + message.whole;
    CHECK_MESSAGE(found == page.cause, log);
    return found == page.cause ? explanation.problems.front() : explain::Problem{};
}

}  // namespace wb::test
