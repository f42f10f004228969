#include "ui/explore/code_pane.hpp"

#include "text/text.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {
namespace {

Editor::Marks marks_for(const Bench& bench) {
    const workbook::Pipeline& results = bench.book.results;
    const workbook::OutcomePointer& outcome = results.outcome();
    if (!outcome || bench.viewer.hidden || outcome->build->request.source.name != bench.book.setup().source.name)
        return {};
    Editor::Marks marks = marks_of(outcome->build->explanation, Wording::Brief);
    const Colour tint = picture::faded(theme().problem, 0.2);
    if (outcome->ran())
        for (const analysis::Finding& finding : results.findings())
            for (const uint32_t line : {finding.line, finding.fault.other.line})
                marks.try_emplace(line, tint, theme().problem, finding.title);
    const Editor::Mark pointed{picture::faded(theme().accent, 0.28), theme().accent, outcome->refusal};
    marks[outcome->refusal_line] = marks[bench.current_line] = pointed;
    return marks;
}

}  // namespace

void draw_code_heading(Bench& bench) {
    const bool unsaved = bench.book.modified() && !bench.in_lesson;
    heading(unsaved ? tr("CODE · not saved") : bench.shows_example() ? tr("AN EXAMPLE") : tr("CODE"));
    help(tr("Click in the code to change it. It compiles and runs as you type."));
    const std::string open = tr("Open"), save = tr("Save"), width = bench.wide_code ? tr("Narrower") : tr("Wider");
    if (bench.shows_example()) {
        const std::string back = tr("Back to your code");
        to_right(kSmall.width(back + width) + em(0.8));
        if (link(back, tr("Changes to an example are neither kept nor checked."))) bench.go_to_slide(0);
        ImGui::SameLine(0, em(0.8));
    } else if (bench.in_lesson) {
        to_right(kSmall.width(width));
    } else {
        to_right(kSmall.width(open + save + width) + em(1.6));
        if (link(open, tr("Open a kernel or a workbook (Ctrl+O), or drop one on the window"))) bench.ask_to_open();
        ImGui::SameLine(0, em(0.8));
        if (link(save, tr("Save the code (Ctrl+S); under a new name with Shift"))) bench.save(ImGui::GetIO().KeyShift);
        ImGui::SameLine(0, em(0.8));
    }
    if (link(width, tr("Give the code more room, or less (W)"))) bench.wide_code ^= true;
}

void draw_code(Bench& bench, float height) {
    workbook::Workbook& book = bench.book;
    const Editor::Request request =
        bench.editor.draw(tr("Code"), book.setup().source.text, {room(), height}, marks_for(bench));
    if (request.text) book.edit(*request.text, request.gesture);
    if (request.undo) book.undo();
    if (request.redo) book.redo();
}

}  // namespace wb::ui
