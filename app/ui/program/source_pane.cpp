#include "ui/program/source_pane.hpp"

#include <algorithm>
#include <cmath>

#include "program/run_text.hpp"
#include "text/text.hpp"
#include "ui/dialogs/save_code.hpp"
#include "ui/errors/problem_cards.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

Editor::Marks marks_for(ProgramState& state, const program::RunRecord* record) {
    if (record == nullptr || !record->executable) return {};
    const std::string file = state.other_file.empty() ? record->executable->seen_name(0) : state.other_file;
    // Once the code is changed, the run's lines are no longer its lines.
    if (state.other_file.empty() && record->text_of(file) != state.open_program.code()) return {};
    Editor::Marks marks;
    for (const program::BuildLog& said : record->executable->build_logs)
        if (said.file == file) marks.merge(marks_of(said.explanation));
    for (const program::Finding& finding : state.open_program.findings()) {
        const Colour ink = finding.severity == program::Severity::Error ? theme().problem : theme().block;
        if (finding.where.file == file && finding.severity != program::Severity::Note)
            marks.try_emplace(finding.where.line, picture::faded(ink, 0.2), ink, finding.title);
    }
    const auto point_at = [&](const program::Location& where, const std::string& why) {
        if (where.file == file) marks[where.line] = {picture::faded(theme().accent, 0.28), theme().accent, why};
    };
    point_at(record->refused_at, record->refusal);
    const auto step = std::ranges::lower_bound(record->steps, state.selected, {}, &program::Step::number);
    if (step != record->steps.end() && step->number == state.selected) point_at(record->location_of(step->site), {});
    return marks;
}

void draw_heading(ProgramState& state, FilePicker& files) {
    const std::string open = tr("Open"), save = state.open_program.is_built() ? "" : tr("Save"),
                      name = state.open_program.path().filename();
    const float links = kSmall.width(open + save) + em(0.8);
    heading(shortened(state.open_program.modified() ? tr("{} · not saved", name) : name, kLabel,
                      available_width() - links - em()));
    to_right(links);
    if (link(open, tr("Open a .cu file that has a `main` (Ctrl+O), or drop one on the window")))
        state.wants_to_open = true;
    if (state.open_program.is_built()) return;
    ImGui::SameLine(0, em(0.8));
    if (link(save, tr("Save the code (Ctrl+S); under a new name with Shift")))
        SourcePane::save(state, files, ImGui::GetIO().KeyShift);
}

void draw_files(ProgramState& state, const program::RunRecord& record) {
    if (!record.executable || record.texts.size() < 2) return;
    const std::string main = record.executable->seen_name(0);
    row_label(tr("Files"));
    size_t index = 0;
    for (const auto& [file, text] : record.texts) {
        const Item item(index++);
        const std::string which = file == main ? "" : file;
        if (next_pill(
                shortened(program::shown_name(file), kSmall, em(12)), state.other_file == which,
                which.empty() || state.open_program.is_built() ? "" : tr("Only the main file can be changed here.")))
            state.other_file = which;
    }
}

}  // namespace

void SourcePane::save(ProgramState& state, FilePicker& files, bool under_new_name, const std::function<void()>& then) {
    program::OpenProgram& open_program = state.open_program;
    if (open_program.is_built()) return then();
    save_code(files,
              {tr("Save the code"),
               {".cu"},
               open_program.path(),
               std::bind_front(&program::OpenProgram::save_as, &open_program)},
              under_new_name || !open_program.has_file(), state.error_message, then);
}

void SourcePane::draw_options(ProgramState& state) {
    storage::ProgramOptions& options = state.open_program.options;
    const bool any = options != storage::ProgramOptions();
    if (!begin_popup("options", pill(tr("Options"), any, tr("More source files, arguments, input and checks")), em(25)))
        return;
    if (!state.open_program.is_built()) {
        note(tr("More source files, and options for nvcc"));
        text_field(tr("Build options"), options.build, available_width(), kCode,
                   "kernels.cu -DN=64 -arch=sm_86 --seed 1");
    }
    note(tr("Arguments for `main`"));
    text_field(tr("Program arguments"), options.arguments, available_width(), kCode);
    note(tr("What the program reads as its input"));
    if (const auto typed = input_.draw(tr("Input"), options.input, {available_width(), Editor::height_for(4)}).text)
        options.input = *typed;
    note(tr("Races and reads of unwritten memory"));
    if (pill(tr("Look for them"), options.checks)) options.checks = true;
    if (next_pill(tr("Run faster without"), !options.checks)) options.checks = false;
    ImGui::EndPopup();
}

void SourcePane::draw(ProgramState& state, const program::RunRecord* record, FilePicker& files) {
    program::OpenProgram& open_program = state.open_program;
    draw_heading(state, files);
    if (record != nullptr && !record->over()) {
        if (button(tr("Stop"), tr("End the program, and keep what it has done so far"))) open_program.stop();
    } else if (button(open_program.is_built() ? tr("Run") : tr("Build and run"),
                      tr("The host code runs on this computer with your rights, so run only code "
                         "that you trust (Ctrl+Enter)."))) {
        state.start = 0;
    }
    ImGui::SameLine();
    ImGui::GetCurrentWindow()->DC.CursorPos.y += std::round((ImGui::GetItemRectSize().y - pill_height()) / 2);
    draw_options(state);
    if (record != nullptr) draw_files(state, *record);

    const ImVec2 size{available_width(), std::max(ImGui::GetContentRegionAvail().y, em(7))};
    const bool shows_other = record != nullptr && !state.other_file.empty();
    state.editor.read_only = shows_other || open_program.is_built();
    if (shows_other) {
        state.editor.draw(tr("Other file"), record->text_of(state.other_file), size, marks_for(state, record));
        return;
    }
    const Editor::Edit request =
        state.editor.draw(tr("Program code"), open_program.code(), size, marks_for(state, record));
    if (request.text) open_program.history.set(*request.text, request.gesture);
    if (request.undo) open_program.history.undo();
    if (request.redo) open_program.history.redo();
}

}  // namespace wb::ui
