// The notes about how a program was built.
#include <re2/re2.h>

#include "program/finding_list.hpp"
#include "text/text.hpp"

namespace wb::program {

// Most of the warnings that only our -Wall brings are matters of style.
void add_build_notes(FindingList& list) {
    static const RE2 of_style(
        R"(around assignment|\[-W(?:return-type|uninitialized|format|overflow|div-by-zero|sizeof-|)"
        R"(address|narrowing|unused-value)|(\[-W))");
    for (const BuildLog& said : list.record.executable->build_logs) {
        const auto add = [&](const explain::Message& warning, const std::string& cause) {
            if (std::string style; !RE2::PartialMatch(warning.whole, of_style, &style) || style.empty())
                list.add({.cause = cause,
                          .where = {said.file, warning.line},
                          .title = tr("The compiler remarks: {}", warning.text),
                          .severity = Severity::Note});
        };
        for (const explain::Problem& problem : said.remarks.problems)
            for (const explain::Message& warning : problem.messages) add(warning, problem.page->cause);
        for (const explain::Message& warning : said.remarks.unrecognised) add(warning, {});
    }
    for (const auto& [where, name] : list.record.executable->old_names)
        list.add({.where = where,
                  .title = title_of_old_name(name),
                  .message = todays_spelling(name),
                  .severity = Severity::Note});
    for (const auto& [asked_for, used] : list.record.executable->raised_standards)
        list.add({.title = note_on_standard(asked_for, used), .severity = Severity::Note});
}

}  // namespace wb::program
