#include "ui/program/results_pane.hpp"

#include <algorithm>
#include <cmath>

#include "program/run_text.hpp"
#include "text/text.hpp"
#include "ui/errors/problem_cards.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using program::RunRecord;
using program::Severity;

void draw_title(ProgramState& state, const RunRecord& record, const std::string& title,
                const program::Location& where) {
    if (draw_card_title(title, {where.line}) != 0) state.show(record, where);
    if (where.line != 0 && where.file != record.executable->seen_name(0))
        verbatim(program::shown_name(where.file), kSmall, theme().muted);
}

void draw_finding(ProgramState& state, const RunRecord& record, const program::Finding& finding) {
    const Card card(std::array{theme().problem, theme().block, picture::kClear}[static_cast<size_t>(finding.severity)]);
    std::string title = finding.severity == Severity::Warning ? tr("Warning: {}", finding.title) : finding.title;
    std::erase(title, '`');
    draw_title(state, record, title, finding.where);
    if (!finding.message.empty()) prose(finding.message, kSmall);
    if (!finding.advice.empty()) prose(finding.advice, kSmall, theme().muted);
    // A note with no message is a compiler's warning, which only its page explains.
    if (finding.severity == Severity::Note && !finding.in_kernel && (finding.cause.empty() || !finding.message.empty()))
        return;
    if (pill(tr("Show me"), true)) {
        state.show(record, finding.where);
        state.selected = finding.step;
        state.reveal_selected = finding.step != 0;
        if (finding.in_kernel) state.step_to_open = finding.step;
    }
    if (!finding.cause.empty() && next_pill(tr("Why?"), false, tr("Open this mistake's page, with an example to try")))
        state.page_to_open = finding.cause;
}

void draw_build_log(ProgramState& state, const RunRecord& record, const program::BuildLog& said) {
    constexpr size_t kMaxShown = 4000;
    const bool is_main = said.file == record.executable->seen_name(0);
    heading(is_main ? tr("THE COMPILER SAYS") : tr("THE COMPILER SAYS OF {}", program::shown_name(said.file)));
    // A repair is offered only for the very text that the editor holds.
    const ProblemAction request = draw_problems(
        said.explanation,
        is_main && !state.open_program.is_built() && said.source == state.open_program.code() ? said.source : "",
        Verbosity::Full);
    if (request.repaired) {
        state.open_program.history.set(*request.repaired);
        state.start = 0;
    }
    if (!request.page.empty()) state.page_to_open = request.page;
    state.show(record, {said.file, request.line});
    if (said.explanation.empty()) verbatim(std::string_view(said.log).substr(0, kMaxShown));
}

void draw_findings(ProgramState& state, const RunRecord& record) {
    size_t index = 0;
    if (!record.refusal.empty()) {
        const Card card(theme().accent);
        draw_title(state, record, tr("Beyond what Warpbook can do"), record.refused_at);
        verbatim(record.refusal, kSmall);
    }
    const std::vector<program::Finding>& findings = state.open_program.findings();
    const auto notes = std::ranges::find(findings, Severity::Note, &program::Finding::severity);
    const auto draw_all = [&](auto first, auto last, const std::string& name) {
        if (first != last) heading(name);
        for (; first != last; ++first) {
            const Item item(index++);
            draw_finding(state, record, *first);
        }
    };
    draw_all(findings.begin(), notes, tr("WHAT WENT WRONG"));
    if (record.executable && record.executable->refusal.empty())
        for (const program::BuildLog& said : record.executable->build_logs) {
            const Item item(index++);
            if (said.failed || !said.explanation.empty()) draw_build_log(state, record, said);
        }
    draw_all(notes, findings.end(), tr("NOTES"));
    if (const std::string& checked = state.open_program.all_clear(); !checked.empty()) {
        heading(tr("CHECKS"));
        note(checked);
    }
}

}  // namespace

void ResultsPane::draw_output(const RunRecord& record) {
    heading(tr("THE PROGRAM PRINTED"));
    output_.read_only = true;
    output_.draw(tr("Output"), record.output, {available_width(), std::max(ImGui::GetContentRegionAvail().y, em(3))},
                 {}, record.over() ? tr("Nothing.") : "");
}

// The findings take the height that they need, up to a share, and the output has the rest.
void ResultsPane::draw(ProgramState& state, const RunRecord* record, const ImRect& box) {
    const bool ran = record != nullptr && record->executable && record->executable->built;
    const float line = ran ? std::round(box.Min.y + std::min(findings_height_, box.GetHeight() * 0.68F)) : box.Max.y;
    {
        const Pane pane("program findings", {box.Min, {box.Max.x, line}}, theme().panel);
        if (record != nullptr) draw_findings(state, *record);
        if (record == nullptr) note(tr("What the program prints appears here, with any mistakes that Warpbook finds."));
        findings_height_ = ImGui::GetCursorPosY() + em(0.9);
    }
    if (!ran) return;
    const Pane pane("program output", {{box.Min.x, line}, box.Max}, theme().panel, Pane::Scroll::No, ems(1, 0.6));
    draw_output(*record);
}

}  // namespace wb::ui
