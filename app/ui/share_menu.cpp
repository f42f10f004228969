#include "ui/share_menu.hpp"

#include <utility>

#include "export/export.hpp"
#include "text/text.hpp"

namespace wb::ui {
namespace {

namespace fs = std::filesystem;

fs::path name_for(const Bench& bench, std::string_view extension) {
    return fs::path(bench.book.setup().source.name).replace_extension(extension);
}

workbook::Slide on_screen(const Bench& bench) {
    workbook::Slide slide = bench.snapshot();
    const workbook::Slide* listed = bench.slide();
    slide.label = listed != nullptr && !bench.list.empty() ? listed->label : bench.book.title();
    if (listed != nullptr) slide.point = translated(listed->point);
    return slide;
}

// With the number that chooses it by key.
bool row(int number, const std::string& label, std::string_view detail) {
    const bool pressed = ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_0 + number), false);
    if (pressed) ImGui::CloseCurrentPopup();
    return menu_row(label, false, fmt::format("{}   {}", detail, number)) || pressed;
}

}  // namespace

std::optional<ShareMenu::Done> ShareMenu::take() {
    return done_ ? std::exchange(done_, std::nullopt) : exporting_.take();
}

void ShareMenu::ask_to_export(const Bench& bench, FileDialog& files, const std::string& title,
                              const std::string& extension) {
    const bool whole_list = extension == ".html" && !bench.list.empty();
    // A program does not take the name of the kernel's own file.
    const fs::path name = extension.starts_with(".c") ? fs::path(name_for(bench, "").string() + "_program" + extension)
                                                      : name_for(bench, extension);
    files.ask({title,
               {extension},
               name,
               [this, slides = whole_list ? bench.list : std::vector{on_screen(bench)},
                colours = &theme()](const fs::path& file) {
                   exporting_.submit([=](const std::stop_token&) -> Done {
                       try {
                           exporting::write(file, slides, 0, *colours);
                           return {tr("Saved {}.", file.string())};
                       } catch (const std::exception& error) {
                           return {error.what(), true};
                       }
                   });
               }});
}

void ShareMenu::draw(Bench& bench, FileDialog& files, bool opened) {
    if (!begin_popup("share", opened, em(22))) return;
    const std::string extension(workbook::kWorkbookExtension);
    if (const std::string title = tr("Save a workbook"); row(1, title, extension))
        files.ask({title, {extension}, name_for(bench, extension), [this, &bench](const fs::path& file) {
                       bench.save_workbook(file);
                       done_ = {tr("Saved {}.", file.string())};
                   }});
    help(tr("One small file that reopens this code, launch, view and step, and your list, on any computer."));
    const bool is_opencl = bench.book.setup().source.is_opencl();
    int number = 1;
    for (const auto& [title, kind] :
         {std::pair<std::string, std::string>(tr("Export the picture"), ".png"),
          {tr("Export a drawing that scales"), ".svg"},
          {bench.list.empty() ? tr("Export a web page") : tr("Export all as a web page"), ".html"},
          {tr("Export a whole program"), is_opencl ? ".cpp" : ".cu"}})
        if (row(++number, title, kind)) ask_to_export(bench, files, title, kind);
    if (!bench.in_lesson && row(++number, tr("Add this launch to your list"), "")) bench.add_to_list();
    ImGui::EndPopup();
}

}  // namespace wb::ui
