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

void draw_title(ProgramState& state, const RunRecord& record, const std::string& title,
                const program::Location& where) {
    if (draw_card_title(title, {where.line}) != 0) state.show(record, where);
    if (where.line != 0 && where.file != record.executable->seen_name(0))
        verbatim(program::shown_name(where.file), kSmall, theme().muted);
}

void draw_finding(ProgramState& state, const RunRecord& record, const program::Finding& finding) {
    const Card card(finding.warning ? theme().block : theme().problem);
    draw_title(state, record, finding.title, finding.where);
    prose(finding.message, kSmall);
    prose(finding.advice, kSmall, theme().muted);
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
        said.explanation, is_main && said.source == state.open_program.code() ? said.source : "", Verbosity::Full);
    if (request.repaired) state.open_program.history.set(*request.repaired);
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
    if (!findings.empty()) heading(tr("WHAT WENT WRONG"));
    for (const program::Finding& finding : findings) {
        const Item item(index++);
        draw_finding(state, record, finding);
    }
    if (record.executable && record.executable->refusal.empty())
        for (const program::BuildLog& said : record.executable->build_logs) {
            const Item item(index++);
            draw_build_log(state, record, said);
        }
    if (record.phase != RunRecord::Phase::Ended || !findings.empty()) return;
    heading(tr("CHECKS"));
    note(record.executable->request.checks
             ? tr("Nothing went wrong in the CUDA calls or in the kernels.")
             : tr("Nothing went wrong in the CUDA calls. The kernels were not checked for races or unwritten memory."));
}

}  // namespace

void ResultsPane::draw_output(const RunRecord& record) {
    heading(tr("THE PROGRAM PRINTED"));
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
