#include "ui/explore/code_pane.hpp"

#include "text/text.hpp"
#include "ui/errors/problem_cards.hpp"
#include "ui/frame/in_browser.hpp"

namespace wb::ui {
namespace {

Editor::Marks marks_for(const ExploreContext& state, Findings findings) {
    const workbook::Pipeline& pipeline = state.book.pipeline;
    const launch::LaunchResultPointer& result = pipeline.result();
    if (!result || state.viewer.hidden || result->build->request.source.name != state.book.config().source.name)
        return {};
    Editor::Marks marks = marks_of(result->build->explanation, Verbosity::Brief);
    if (findings == Findings::Unmarked) return marks;
    const Colour tint = picture::faded(theme().problem, 0.2);
    if (result->ran())
        for (const analysis::Finding& finding : pipeline.findings())
            for (const uint32_t line : {finding.line, finding.fault.other.line})
                marks.try_emplace(line, tint, theme().problem, finding.title);
    const Editor::Mark pointed{picture::faded(theme().accent, 0.28), theme().accent, result->refusal};
    marks[result->refusal_line] = marks[state.current_line] = pointed;
    return marks;
}

}  // namespace

void draw_code_heading(ExploreContext& state) {
    const bool unsaved = state.book.modified() && !state.in_lesson;
    const bool is_solution = state.book.config().source.name == state.solution_name;
    heading(unsaved                 ? tr("CODE · not saved")
            : is_solution           ? tr("THE SOLUTION")
            : state.shows_example() ? tr("AN EXAMPLE")
                                    : tr("CODE"));
    help(tr("Click in the code to change it. It compiles and runs as you type."));
    const std::string open = tr("Open"), save = tr("Save"), width = state.wide_code ? tr("Narrower") : tr("Wider");
    if (state.shows_example()) {
        const std::string back = tr("Back to your code");
        to_right(kSmall.width(back + width) + em(0.8));
        if (link(back, tr("Changes to an example are neither kept nor checked."))) state.go_to_slide(0);
        ImGui::SameLine(0, em(0.8));
    } else if (state.in_lesson) {
        to_right(kSmall.width(width));
    } else {
        to_right(kSmall.width(open + save + width) + em(1.6));
        if (link(open, with_key_names(tr("Open a kernel or a workbook (Ctrl+O), or drop one on the window"))))
            state.ask_to_open();
        ImGui::SameLine(0, em(0.8));
        if (link(save,
                 with_key_names(in_browser(state.backend) ? tr("Download the code as a file (Ctrl+S)")
                                                          : tr("Save the code (Ctrl+S); under a new name with Shift"))))
            state.save(ImGui::GetIO().KeyShift);
        ImGui::SameLine(0, em(0.8));
    }
    if (link(width, tr("Give the code more room, or less (W)"))) state.wide_code ^= true;
}

void draw_code(ExploreContext& state, float height, Findings findings) {
    workbook::Workbook& book = state.book;
    const Editor::Edit request = state.editor.draw(tr("Code"), book.config().source.text, {available_width(), height},
                                                   marks_for(state, findings));
    if (request.text) book.edit(*request.text, request.gesture);
    if (request.undo) book.undo();
    if (request.redo) book.redo();
}

}  // namespace wb::ui
