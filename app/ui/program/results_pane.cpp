#include "ui/program/results_pane.hpp"

#include <algorithm>
#include <cmath>

#include "program/wording.hpp"
#include "text/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {
namespace {

using program::Record;

void draw_title(Desk& desk, const Record& record, const std::string& title, const program::Location& where) {
    if (draw_card_title(title, {where.line}) != 0) desk.show(record, where);
    if (where.line != 0 && where.file != record.executable->seen_name(0))
        verbatim(program::shown_name(where.file), kSmall, theme().muted);
}

void draw_finding(Desk& desk, const Record& record, const program::Finding& finding) {
    const Card card(finding.warning ? theme().block : theme().problem);
    draw_title(desk, record, finding.title, finding.where);
    prose(finding.message, kSmall);
    prose(finding.advice, kSmall, theme().muted);
    if (pill(tr("Show me"), true)) {
        desk.show(record, finding.where);
        desk.selected = finding.step;
        desk.reveal_selected = finding.step != 0;
        if (finding.in_kernel) desk.step_to_open = finding.step;
    }
    if (!finding.cause.empty() && next_pill(tr("Why?"), false, tr("Open this mistake's page, with an example to try")))
        desk.page_to_open = finding.cause;
}

void draw_diagnosis(Desk& desk, const Record& record, const program::Diagnosis& said) {
    constexpr size_t kMostShown = 4000;
    const bool is_main = said.file == record.executable->seen_name(0);
    heading(is_main ? tr("THE COMPILER SAYS") : tr("THE COMPILER SAYS OF {}", program::shown_name(said.file)));
    // A repair is offered only for the very text that the editor holds.
    const ProblemRequest request = draw_problems(
        said.explanation, is_main && said.source == desk.session.code() ? said.source : "", Wording::Full);
    if (request.repaired) desk.session.history.set(*request.repaired);
    if (!request.page.empty()) desk.page_to_open = request.page;
    desk.show(record, {said.file, request.line});
    if (said.explanation.empty()) verbatim(std::string_view(said.log).substr(0, kMostShown));
}

void draw_findings(Desk& desk, const Record& record) {
    size_t index = 0;
    if (!record.refusal.empty()) {
        const Card card(theme().accent);
        draw_title(desk, record, tr("Beyond what Warpbook can do"), record.refused_at);
        verbatim(record.refusal, kSmall);
    }
    const std::vector<program::Finding>& findings = desk.session.findings();
    if (!findings.empty()) heading(tr("WHAT WENT WRONG"));
    for (const program::Finding& finding : findings) {
        const Item item(index++);
        draw_finding(desk, record, finding);
    }
    if (record.executable && record.executable->refusal.empty())
        for (const program::Diagnosis& said : record.executable->diagnoses) {
            const Item item(index++);
            draw_diagnosis(desk, record, said);
        }
    if (record.phase != Record::Phase::Ended || !findings.empty()) return;
    heading(tr("CHECKS"));
    note(record.executable->request.checks
             ? tr("Nothing went wrong in the CUDA calls or in the kernels.")
             : tr("Nothing went wrong in the CUDA calls. The kernels were not checked for races or unwritten memory."));
}

}  // namespace

void ResultsPane::draw_output(const Record& record) {
    heading(tr("THE PROGRAM PRINTED"));
    output_.draw(tr("Output"), record.output, {room(), std::max(ImGui::GetContentRegionAvail().y, em(3))}, {},
                 record.over() ? tr("Nothing.") : "");
}

// The findings take the height that they need, up to a share, and the output has the rest.
void ResultsPane::draw(Desk& desk, const Record* record, const ImRect& box) {
    const bool ran = record != nullptr && record->executable && record->executable->built;
    const float line = ran ? std::round(box.Min.y + std::min(findings_height_, box.GetHeight() * 0.68F)) : box.Max.y;
    {
        const Pane pane("program findings", {box.Min, {box.Max.x, line}}, theme().panel);
        if (record != nullptr) draw_findings(desk, *record);
        if (record == nullptr) note(tr("What the program prints appears here, with any mistakes that Warpbook finds."));
        findings_height_ = ImGui::GetCursorPosY() + em(0.9);
    }
    if (!ran) return;
    const Pane pane("program output", {{box.Min.x, line}, box.Max}, theme().panel, Pane::Scroll::No, ems(1, 0.6));
    draw_output(*record);
}

}  // namespace wb::ui
