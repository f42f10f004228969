#include "ui/explore/code_pane.hpp"

#include "text/text.hpp"
#include "ui/errors/problem_cards.hpp"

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

void draw_code(ExploreContext& state, float height, Findings findings) {
    workbook::Workbook& book = state.book;
    const Editor::Edit request = state.editor.draw(tr("Code"), book.config().source.text, {available_width(), height},
                                                   marks_for(state, findings));
    if (request.text)
        request.pasted ? book.paste(*request.text, request.gesture) : book.edit(*request.text, request.gesture);
    if (request.undo) book.undo();
    if (request.redo) book.redo();
}

}  // namespace wb::ui
