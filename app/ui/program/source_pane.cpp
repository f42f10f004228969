#include "ui/program/source_pane.hpp"

#include <algorithm>
#include <cmath>

#include "program/wording.hpp"
#include "text/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {
namespace {

Editor::Marks marks_for(Desk& desk, const program::Record* record) {
    if (record == nullptr || !record->executable) return {};
    const std::string file = desk.other_file.empty() ? record->executable->seen_name(0) : desk.other_file;
    // Once the code is changed, the run's lines are no longer its lines.
    if (desk.other_file.empty() && record->text_of(file) != desk.session.code()) return {};
    Editor::Marks marks;
    for (const program::Diagnosis& said : record->executable->diagnoses)
        if (said.file == file) marks.merge(marks_of(said.explanation));
    for (const program::Finding& finding : desk.session.findings()) {
        const Colour ink = finding.warning ? theme().block : theme().problem;
        if (finding.where.file == file)
            marks.try_emplace(finding.where.line, picture::faded(ink, 0.2), ink, finding.title);
    }
    const auto point_at = [&](const program::Location& where, const std::string& why) {
        if (where.file == file) marks[where.line] = {picture::faded(theme().accent, 0.28), theme().accent, why};
    };
    point_at(record->refused_at, record->refusal);
    const auto step = std::ranges::lower_bound(record->steps, desk.selected, {}, &program::Step::number);
    if (step != record->steps.end() && step->number == desk.selected) point_at(record->location_of(step->site), {});
    return marks;
}

void draw_heading(Desk& desk, FileDialog& files) {
    const std::string open = tr("Open"), save = tr("Save"), name = desk.session.path().filename();
    const float links = kSmall.width(open + save) + em(0.8);
    heading(shortened(desk.session.modified() ? tr("{} · not saved", name) : name, kLabel, room() - links - em()));
    to_right(links);
    if (link(open, tr("Open a .cu file that has a `main` (Ctrl+O), or drop one on the window")))
        desk.wants_to_open = true;
    ImGui::SameLine(0, em(0.8));
    if (link(save, tr("Save the code (Ctrl+S); under a new name with Shift")))
        SourcePane::save(desk, files, ImGui::GetIO().KeyShift);
}

void draw_files(Desk& desk, const program::Record& record) {
    if (!record.executable || record.texts.size() < 2) return;
    const std::string main = record.executable->seen_name(0);
    row_label(tr("Files"));
    size_t index = 0;
    for (const auto& [file, text] : record.texts) {
        const Item item(index++);
        const std::string which = file == main ? "" : file;
        if (next_pill(shortened(program::shown_name(file), kSmall, em(12)), desk.other_file == which,
                      which.empty() ? "" : tr("Only the main file can be changed here.")))
            desk.other_file = which;
    }
}

}  // namespace

void SourcePane::save(Desk& desk, FileDialog& files, bool under_new_name, const std::function<void()>& then) {
    const auto write = [&desk, then](const std::filesystem::path& file) {
        desk.session.save_as(file);
        then();
    };
    if (under_new_name || !desk.session.has_file())
        return files.ask({tr("Save the code"), {".cu"}, desk.session.path(), write});
    try {
        write(desk.session.path());
    } catch (const InputError& error) {
        desk.complaint = error.what();
    }
}

void SourcePane::draw_options(Desk& desk) {
    program::Session& session = desk.session;
    const bool any = !(session.options + session.arguments + session.input).empty() || !session.checks;
    if (!begin_popup("options", pill(tr("Options"), any, tr("More source files, arguments, input and checks")), em(25)))
        return;
    note(tr("More source files, and options for nvcc"));
    text_field(tr("Build options"), session.options, room(), kCode, "kernels.cu -I include -DN=64 -std=c++20");
    note(tr("Arguments for `main`"));
    text_field(tr("Program arguments"), session.arguments, room(), kCode);
    note(tr("What the program reads as its input"));
    if (const auto typed = input_.draw(tr("Input"), session.input, {room(), Editor::height_for(4)}).text)
        session.input = *typed;
    note(tr("Races and reads of unwritten memory"));
    if (pill(tr("Look for them"), session.checks)) session.checks = true;
    if (next_pill(tr("Run faster without"), !session.checks)) session.checks = false;
    ImGui::EndPopup();
}

void SourcePane::draw(Desk& desk, const program::Record* record, FileDialog& files) {
    program::Session& session = desk.session;
    draw_heading(desk, files);
    if (record != nullptr && !record->over()) {
        if (button(tr("Stop"), tr("End the program, and keep what it has done so far"))) session.stop();
    } else if (button(tr("Build and run"), tr("The host code runs on this computer with your rights, so run only code "
                                              "that you trust (Ctrl+Enter)."))) {
        desk.start = 0;
    }
    ImGui::SameLine();
    ImGui::GetCurrentWindow()->DC.CursorPos.y += std::round((ImGui::GetItemRectSize().y - pill_height()) / 2);
    draw_options(desk);
    if (record != nullptr) draw_files(desk, *record);

    const ImVec2 size{room(), std::max(ImGui::GetContentRegionAvail().y, em(7))};
    if (record != nullptr && !desk.other_file.empty()) {
        desk.editor.draw(tr("Other file"), record->text_of(desk.other_file), size, marks_for(desk, record));
        return;
    }
    const Editor::Request request = desk.editor.draw(tr("Program code"), session.code(), size, marks_for(desk, record));
    if (request.text) session.history.set(*request.text, request.gesture);
    if (request.undo) session.history.undo();
    if (request.redo) session.history.redo();
}

}  // namespace wb::ui
