// Closing the window. It waits for every write, and then asks one question about all that is still unsaved.
#include <algorithm>

#include "ui/frame/application.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

size_t failures_in(const NoticeBar& bar) {
    return static_cast<size_t>(std::ranges::count(bar.notices(), true, &Notice::failed));
}

std::string title_of_lesson(const std::string& id) {
    const std::vector<course::Lesson>& built_in = course::built_in_pack().lessons;
    const auto found = std::ranges::find(built_in, id, &course::Lesson::id);
    return found != built_in.end() ? found->text().title : id;
}

}  // namespace

std::vector<std::string> Application::unsaved_work() const {
    std::vector<std::string> work;
    if (book.modified()) work.push_back(tr("{} has changes that are not saved.", book.config().source.name));
    if (explore.state.has_unsaved_list()) work.push_back(tr("Your list of launches is not saved."));
    if (const std::string name = my_program->unsaved_file(); !name.empty())
        work.push_back(tr("{} has changes that are not saved.", name));
    for (const std::string& lesson : user_data.unsaved_lessons())
        work.push_back(tr("Your work in the lesson “{}” could not be written to the disk.", title_of_lesson(lesson)));
    if (!user_data.errors_draft.saved())
        work.push_back(tr("The text in the Errors tab could not be written to the disk."));
    if (!user_data.workbook_draft.saved() || !user_data.program_draft.saved())
        work.push_back(tr("A draft of your code could not be written to the disk."));
    if (!user_data.settings.saved() || !user_data.programs.saved())
        work.push_back(tr("Your settings could not be written to the disk."));
    return work;
}

void Application::ask_to_close() {
    session_.keep_last();
    user_data.save();
    close_requested_ = true;
    failures_before_closing_ = failures_in(notice_bar);
    backend_.wake();
}

void Application::close_if_saved() {
    if (!close_requested_ || user_data.writing() || book.saving() || my_program->saving() || share_.busy() ||
        lessons.writing())
        return;
    close_requested_ = false;
    backend_.wake();  // for the question, if there is one
    asking_to_close_ = !unsaved_work().empty();
    // The window also stays to show an export that has just failed.
    closed_ = !asking_to_close_ && failures_in(notice_bar) <= failures_before_closing_;
}

// One file after another. If anything is left at the end, the question comes back.
void Application::save_and_close() {
    const auto go_on = [this] { save_and_close(); };
    if (explore.state.has_unsaved_list())
        share_.ask_to_save_workbook(explore.state, go_on);
    else if (book.modified())
        explore.state.save(false, go_on);
    else if (!my_program->unsaved_file().empty())
        my_program->save(go_on);
    else
        ask_to_close();
}

void Application::draw_closing_dialog() {
    if (!begin_dialog(tr("Save your work first?"), asking_to_close_, em(30))) return;
    const std::vector<std::string> work = unsaved_work();
    for (const std::string& piece : work) verbatim(piece, kBody);
    if (!user_data.saved()) note(tr("If the disk is full, make room and then save."));
    // Room may also have returned by itself.
    const bool saves = pill(tr("Save and close"), true) || work.empty();
    if (next_pill(tr("Close without saving"))) closed_ = true;
    if (saves) {
        asking_to_close_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (saves) save_and_close();
}

}  // namespace wb::ui
