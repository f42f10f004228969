#include "ui/interface.hpp"

#include "text/text.hpp"
#include "ui/key_sheet.hpp"
#include "ui/kit/layout.hpp"
#include "workbook/languages.hpp"

namespace wb::ui {

Interface::Interface(Shell& shell, course::Folders folders)
    : home(std::move(folders)),
      book([&shell] { shell.wake(); }),
      explore(book, shell),
      lessons(shell, home),
      errors([&shell] { shell.wake(); }),
      my_program(shell),
      shell_(shell),
      share_(shell) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;  // a blinking cursor would keep the window awake
    load_fonts();
    explore.bench.drafts = [this] { return home.workbook_draft.others(); };
    my_program.desk.drafts = [this] { return home.program_draft.others(); };
    follow_language();
}

Explore* Interface::on_screen() {
    if (tab_ == Tab::Lessons && lessons.view() != nullptr) return &lessons.view()->explore;
    if (tab_ == Tab::Program && my_program.launch() != nullptr) return &my_program.launch()->explore;
    return tab_ == Tab::Explore ? &explore : nullptr;
}

// A log goes to the Errors tab, and so does code that is dropped there.
void Interface::open(const std::filesystem::path& file) {
    try {
        if (std::error_code missing; file.filename() == "pack.toml" || std::filesystem::is_directory(file, missing)) {
            lessons.open_pack(file);
            tab_ = Tab::Lessons;
        } else if (tab_ != Tab::Errors && MyProgram::is_program(file)) {
            my_program.open(file);
            tab_ = Tab::Program;
        } else if (file.extension() == workbook::kWorkbookExtension ||
                   (tab_ != Tab::Errors && PasteView::is_source(file))) {
            explore.bench.open(file);
            tab_ = Tab::Explore;
        } else {
            errors.paste.open(file);
            errors.show_paste();
            tab_ = Tab::Errors;
        }
    } catch (const InputError& error) {
        explore.bench.complaint = error.what();
    }
}

void Interface::ask_to_close() {
    if (my_program.ask_to_save([this] { ask_to_close(); })) return;
    asking_to_close_ = !home.save() || book.modified();
    closed_ = !asking_to_close_;
}

void Interface::draw_dialogs() {
    Bench& bench = explore.bench;
    draw_key_sheet(showing_keys_);
    my_program.draw_dialog(bench.files);
    bench.files.draw();
    if (bool open = !bench.complaint.empty(); begin_dialog(tr("That did not work"), open, em(28))) {
        verbatim(bench.complaint, kBody);
        if (!open) bench.complaint.clear();
        ImGui::EndPopup();
    }
    if (!begin_dialog(book.modified() ? tr("Save your code first?") : tr("Close all the same?"), asking_to_close_,
                      em(26)))
        return;
    verbatim(book.modified() ? tr("{} has changes that are not saved.", book.setup().source.name)
                             : tr("Some of your work could not be written to the disk."),
             kBody);
    if (book.modified() && pill(tr("Save and close"), true)) {
        asking_to_close_ = false;
        ImGui::CloseCurrentPopup();
        bench.save(false, [this] { closed_ = true; });
    }
    if (next_pill(tr("Close without saving"))) closed_ = true;
    ImGui::EndPopup();
}

// The layout is made for 1280 by 720. A larger window gets somewhat larger text, and a projector gets it in proportion.
float Interface::scale(float density) const {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float roomy = std::max(std::min(size.x / 1280, size.y / 720), 0.5F);
    const float fitting =
        presenting_ ? roomy * 1.45F
                    : std::min(std::max(roomy, 1.0F), density * std::clamp(roomy / density * 0.84F, 1.0F, 1.5F));
    return std::round(fitting * static_cast<float>(home.settings.now().text_percent) / 100 * 16) / 16;
}

void Interface::present(bool wanted) {
    presenting_ = wanted;
    if (on_screen() == nullptr) tab_ = Tab::Explore;
    shell_.set_full_screen(wanted);
}

void Interface::follow_language() {
    const std::string& chosen = home.settings.now().language;
    if (std::exchange(language_, chosen) == chosen) return;
    const std::string code = chosen.empty() ? platform::system_language() : chosen;
    const Language& wanted = workbook::language(code);
    if (wanted.code == spoken().code) return;
    speak(wanted);
    book.results.launch_again();
    if (lessons.view() != nullptr) lessons.view()->book.results.launch_again();
    if (my_program.launch() != nullptr) my_program.launch()->book.results.launch_again();
}

void Interface::follow_requests() {
    const auto open_page = [this](std::string& cause) {
        if (cause.empty()) return;
        errors.show_page(std::exchange(cause, {}));
        tab_ = Tab::Errors;
    };
    const auto open_lesson = [this](const course::Lesson* lesson) {
        if (lesson == nullptr) return;
        lessons.open(course::built_in_pack(), *lesson);
        tab_ = Tab::Lessons;
    };
    if (Explore* shown = on_screen()) {
        open_page(shown->bench.page_to_open);
        open_lesson(std::exchange(shown->bench.lesson_to_open, nullptr));
    }
    open_page(my_program.desk.page_to_open);
    open_lesson(errors.take_lesson());
    if (!my_program.desk.complaint.empty()) explore.bench.complaint = std::exchange(my_program.desk.complaint, {});
    if (auto done = share_.take()) notice_ = std::move(done);
    if (std::vector<std::string>& unread = home.notices.unread; !unread.empty() && !(notice_ && notice_->failed)) {
        notice_ = {unread.front(), true};
        unread.erase(unread.begin());
    }
    if (presenting_ && on_screen() == nullptr) present(false);
}

void Interface::draw_tab(const ImRect& box) {
    if (tab_ == Tab::Explore) return explore.draw(box);
    if (tab_ == Tab::Lessons) return lessons.draw(box, explore.bench.files);
    if (tab_ == Tab::Program) return my_program.draw(box, explore.bench.files);
    if (const auto kernel = errors.draw(box, explore.bench.files)) {
        book.open(*kernel);
        explore.bench.start_afresh();
        tab_ = Tab::Explore;
    }
}

void Interface::frame(float density) {
    follow_language();
    set_style(home.settings.now().light ? picture::Theme::light() : picture::Theme::dark(), scale(density));
    ImGui::NewFrame();
    landmarks().clear();
    take_keys();
    if (tab_ != Tab::Explore) book.update();
    lessons.update();
    errors.update();
    my_program.update();
    follow_requests();

    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
    ImGui::Begin("Warpbook", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    const ImRect top(0, 0, size.x, em(presenting_ ? 2.1 : 2.7));
    ImRect rest(top.GetBL(), size);
    rest.Max.y -= draw_notice(rest);
    if (presenting_) {
        on_screen()->present({rest.Min - ems(0, 0.5), rest.Max});
        draw_present_bar(top);
    } else {
        draw_tab(rest);
        draw_top_bar(top);
    }
    draw_dialogs();
    ImGui::End();
    ImGui::Render();
    drafts_.keep(explore.bench);
    drafts_.keep(my_program.desk.session);
}

}  // namespace wb::ui
