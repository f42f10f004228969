#include "ui/frame/share_menu.hpp"

#include <utility>

#include "export/export.hpp"
#include "text/text.hpp"
#include "ui/frame/copy_link.hpp"
#include "ui/frame/in_browser.hpp"

namespace wb::ui {
namespace {

namespace fs = std::filesystem;

fs::path name_for(const ExploreContext& state, std::string_view extension) {
    return fs::path(state.book.config().source.name).replace_extension(extension);
}

workbook::Slide on_screen(const ExploreContext& state) {
    workbook::Slide slide = state.snapshot();
    const workbook::Slide* listed = state.slide();
    slide.label = listed != nullptr && !state.list.empty() ? listed->label : state.book.title();
    if (listed != nullptr) slide.point = translated(listed->point);
    // The window has made the automatic choices, and may hold the expected result of a lesson.
    if (!slide.view.hidden || slide.view.layout == view::Layout::Automatic)
        slide.view.layout = state.viewer.display().layout;
    if (!slide.view.hidden) slide.view.content = state.viewer.display().content;
    slide.view.expected = state.viewer.expected;
    return slide;
}

// With the number that chooses it by key.
bool row(int number, const std::string& label, std::string_view detail) {
    const bool pressed = ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_0 + number), false);
    if (pressed) ImGui::CloseCurrentPopup();
    return menu_row(label, false, fmt::format("{}   {}", detail, number)) || pressed;
}

}  // namespace

void ShareMenu::ask_to_export(const ExploreContext& state, const std::string& title, const std::string& extension) {
    const bool whole_list = extension == ".html" && !state.list.empty();
    // A program does not take the name of the kernel's own file.
    const fs::path name = extension.starts_with(".c") ? fs::path(name_for(state, "").string() + "_program" + extension)
                                                      : name_for(state, extension);
    // An export can take long, so the picker does not wait for it, and a notice says how it ended.
    const auto start = [this, slides = whole_list ? state.list_to_share() : std::vector{on_screen(state)},
                        colours = &theme()](const fs::path& file, const tasks::OnDone& on_done) {
        exports_.submit([=] { exporting::write(file, slides, 0, *colours); },
                        [this, file](const std::string& error) {
                            notices_.add({error.empty() ? saved_message(backend_, file) : error, !error.empty()});
                        });
        on_done({});
    };
    backend_.file_picker().ask_to_save({title, {extension}, name, start});
}

void ShareMenu::ask_to_save_workbook(ExploreContext& state, const std::function<void()>& then) {
    const std::string extension(workbook::kWorkbookExtension);
    const auto save = [this, &state, then](const fs::path& file, const tasks::OnDone& on_done) {
        state.save_workbook(file, [this, file, on_done, then](const std::string& error) {
            on_done(error);
            if (!error.empty()) return;
            notices_.add({saved_message(backend_, file)});
            then();
        });
    };
    backend_.file_picker().ask_to_save({tr("Save a workbook"), {extension}, name_for(state, extension), save});
}

void ShareMenu::draw(ExploreContext& state, bool opened) {
    if (!begin_popup("share", opened, em(22))) return;
    if (row(0, state.in_lesson ? tr("Copy link to this code") : tr("Copy link"), ""))
        copy_link({.kind = workbook::Link::Kind::Code, .slide = state.snapshot()}, backend_, notices_);
    help(tr(
        "An address that reopens this code, launch and view. The code is in the link itself, and goes to no server."));
    if (row(1, tr("Save a workbook"), workbook::kWorkbookExtension)) ask_to_save_workbook(state);
    help(tr("One small file that reopens this code, launch, view and step, and your list, on any computer."));
    const bool is_opencl = state.book.config().source.is_opencl();
    int number = 1;
    for (const auto& [title, kind] :
         {std::pair<std::string, std::string>(tr("Export the picture"), ".png"),
          {tr("Export a drawing that scales"), ".svg"},
          {state.list.empty() ? tr("Export a web page") : tr("Export all as a web page"), ".html"},
          {tr("Export a whole program"), is_opencl ? ".cpp" : ".cu"}})
        if (row(++number, title, kind)) ask_to_export(state, title, kind);
    if (!state.in_lesson && row(++number, tr("Add this launch to your list"), "")) state.add_to_list();
    ImGui::EndPopup();
}

}  // namespace wb::ui
