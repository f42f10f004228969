#include "ui/explore/code_pane.hpp"

#include "text/text.hpp"
#include "ui/errors/problem_cards.hpp"
#include "ui/frame/in_browser.hpp"
#include "ui/kit/keys.hpp"

namespace wb::ui {
namespace {

Editor::Marks marks_for(const ExploreContext& state, Findings findings, uint32_t stepped_line) {
    const workbook::Pipeline& pipeline = state.book.pipeline;
    const launch::LaunchResultPointer& result = pipeline.result();
    if (!result || state.viewer.hidden || result->build->request.source.name != state.book.config().source.name)
        return {};
    Editor::Marks marks = marks_of(result->build->explanation, Verbosity::Brief);
    if (findings == Findings::Unmarked) return marks;
    // A finding that may come from our guess of the launch is not marked as a mistake.
    const std::optional<launch::Doubt>& doubt = state.book.guesser.doubt();
    if (result->ran())
        for (const analysis::Finding& finding : pipeline.findings()) {
            const Colour ink = doubt && doubt->clears(finding) ? theme().block : theme().problem;
            for (const uint32_t line : {finding.line, finding.fault.other.line})
                marks.try_emplace(line, picture::faded(ink, 0.2), ink, finding.title);
        }
    for (const uint32_t line : {result->refusal_line, state.current_line != 0 ? state.current_line : stepped_line}) {
        Editor::Mark& mark = marks[line];
        mark.tint = picture::faded(theme().accent, 0.28);
        mark.ink = theme().accent;
        if (!result->refusal.empty()) mark.note = result->refusal;
    }
    return marks;
}

void draw_stepping_menu(ExploreContext& state, uint32_t line) {
    workbook::Debugger& debugger = state.debugger;
    if (menu_row(debugger.breakpoints.lines().contains(line) ? tr("Remove the breakpoint") : tr("Set a breakpoint"),
                 false, desktop_key(state.backend, "F9")))
        debugger.toggle_breakpoint(line);
    if (menu_row(tr("Run to this line"), false, desktop_key(state.backend, "F4"))) debugger.run_to_line(line, 1);
    if (menu_row(tr("Run back to this line"), false, desktop_key(state.backend, tr("Shift+F4"))))
        debugger.run_to_line(line, -1);
    if (debugger.breakpoints.lines().size() > 1 && menu_row(tr("Remove all breakpoints")))
        debugger.breakpoints.set({}, state.book.config().source);
}

// These work while the code is being typed too.
void handle_stepping_keys(ExploreContext& state) {
    if (ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) return;
    const uint32_t line = state.editor.cursor_line();
    if (pressed(ImGuiKey_F9)) state.debugger.toggle_breakpoint(line);
    if (pressed(ImGuiKey_F4)) state.debugger.run_to_line(line, 1);
    if (pressed(ImGuiMod_Shift | ImGuiKey_F4)) state.debugger.run_to_line(line, -1);
}

// Adds the thread's values, and returns the line that it stands at. Neither is shown beside code that has changed.
uint32_t add_values(ExploreContext& state, EditorExtras& extras) {
    workbook::Debugger& debugger = state.debugger;
    const workbook::VariableWatch& watch = debugger.variables();
    const launch::DebugRunPointer& run = state.book.pipeline.debug_run();
    const std::string& code = state.book.config().source.text;
    if (!run || run->of->build->request.source.text != code) return 0;
    const bool is_open = state.detail == DetailView::Timeline;
    const bool has_values = watch.own() != nullptr && watch.source() == code;
    if (has_values) {
        extras.remarks = watch.remarks(!is_open || debugger.stops_before());
        extras.describe = std::bind_front(&workbook::VariableWatch::describe, &watch);
    }
    if (is_open) return debugger.marked_line();
    return has_values && state.detail == DetailView::None && watch.own()->stopped ? watch.own()->line : 0;
}

}  // namespace

void draw_code(ExploreContext& state, float height, Findings findings) {
    workbook::Workbook& book = state.book;
    state.editor.read_only = book.config().captured != nullptr;
    EditorExtras extras;
    uint32_t stepped_line = 0;
    if (!state.viewer.hidden && findings == Findings::Marked) {
        handle_stepping_keys(state);
        stepped_line = add_values(state, extras);
        extras.breakpoints = state.debugger.breakpoints.lines();
        extras.menu = [&](uint32_t line) { draw_stepping_menu(state, line); };
    }
    if (stepped_line != 0 && state.debugger.has_moved) state.editor.reveal(stepped_line);
    if (book.settled()) state.debugger.has_moved = false;
    const Editor::Edit request = state.editor.draw(tr("Code"), book.config().source.text, {available_width(), height},
                                                   marks_for(state, findings, stepped_line), {}, extras);
    if (request.gutter_line != 0) state.debugger.toggle_breakpoint(request.gutter_line);
    if (request.text)
        request.pasted ? book.paste(*request.text, request.gesture) : book.edit(*request.text, request.gesture);
    if (request.undo) book.undo();
    if (request.redo) book.redo();
}

}  // namespace wb::ui
