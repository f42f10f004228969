#include "ui/explore/launch_pane.hpp"

#include "course/program_check.hpp"
#include "text/main_function.hpp"
#include "text/text.hpp"
#include "ui/explore/arguments.hpp"
#include "ui/explore/code_heading.hpp"
#include "ui/explore/code_pane.hpp"
#include "ui/explore/list_pane.hpp"
#include "ui/frame/in_browser.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

void draw_drafts(ExploreContext& state) {
    // A browser's file picker cannot show the folder of the drafts.
    const size_t most = in_browser(state.backend) ? SIZE_MAX : 5;
    const std::vector<std::filesystem::path> drafts =
        state.drafts ? state.drafts() : std::vector<std::filesystem::path>{};
    if (drafts.empty()) return;
    heading(tr("WORK THAT YOU DID NOT SAVE"));
    for (size_t i = 0; i < std::min(drafts.size(), most); ++i) try {
            if (menu_row(drafts[i].stem())) state.open(drafts[i]);
        } catch (const InputError& error) {
            state.error_message = error.what();
        }
    if (drafts.size() > most && menu_row(tr("Older…"))) state.ask_to_open(drafts.front().parent_path());
}

void draw_kernel_menu(ExploreContext& state) {
    heading(tr("KERNEL"));
    help(tr("A kernel is a function that the GPU runs once in each of many threads."));
    const std::string title = state.book.title();
    if (!dropdown(tr("Kernel"), title, available_width())) return;
    for (const workbook::Example& example : workbook::examples())
        if (const std::string label(translated(example.start.label)); menu_row(label, label == title))
            state.follow(example, example.start);
    heading(tr("YOUR OWN"));
    if (menu_row(tr("Write a kernel"))) {
        state.book.open(workbook::starter());
        state.reset_view();
    }
    if (menu_row(tr("Open a file…"), false, with_key_names(tr("Ctrl+O")))) state.ask_to_open();
    draw_drafts(state);
    ImGui::EndPopup();
}

void draw_kernels_in_file(workbook::Workbook& book) {
    const launch::LaunchResultPointer result = book.pipeline.result();
    if (!result) return;
    const std::vector<std::string>& names = result->build->kernel_names;
    if (names.size() < 2) return;
    row_label(tr("Launch"));
    for (const std::string& name : names) {
        const bool on =
            result->kernel != nullptr && result->kernel == signature::find_kernel(result->build->kernels, name);
        if (next_pill(shortened(name, kSmall, em(14)), on))
            book.change([&](launch::LaunchConfig& next) { next.kernel = name; });
    }
}

void draw_launch_tools(workbook::Workbook& book) {
    const ImVec2 below = ImGui::GetCursorScreenPos();
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2,
                right = below.x + available_width() - 2 * pill_height();
    ImGui::SetCursorScreenPos({right - kSmall.width(tr("Arguments")) - em(0.6), ImGui::GetItemRectMin().y});
    draw_arguments_link(book);
    ImGui::SetCursorScreenPos({right, middle - pill_height() / 2});
    if (icon_button(Icon::Undo, tr("Undo"), book.can_undo(), with_key_names(tr("Ctrl+Z")))) book.undo();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::Redo, tr("Redo"), book.can_redo(), with_key_names(tr("Ctrl+Y")))) book.redo();
    ImGui::SetCursorScreenPos(below);
}

void draw_suggestions(ExploreContext& state) {
    const workbook::Example* example = state.book.example();
    if (example == nullptr) return;
    heading(tr("TRY NEXT"));
    for (const workbook::Slide& next : example->next) {
        const std::string label(translated(next.label));
        if (&next != &example->next.front()) beside_if_room(pill_width(label));
        const bool on = state.book.suggestion() == &next;
        if (pill(label, on, on ? tr("Click again to go back.") : ""))
            state.follow(*example, on ? example->start : next);
    }
}

}  // namespace

void draw_launch(ExploreContext& state, Dimensions& dimensions, bool compact) {
    constexpr std::chrono::milliseconds kHalfAFrame{8};
    workbook::Workbook& book = state.book;
    heading(tr("LAUNCH"));
    help(
        tr("A launch starts a kernel: a grid of blocks, each with the same number of threads. Every change here "
           "launches again."));
    draw_launch_tools(book);
    dimensions.draw_table(book);
    book.update(kHalfAFrame);
    const float top = ImGui::GetCursorPosY();
    if (book.pipeline.result()) {
        const Card card(picture::kClear, theme().well);
        draw_launch_line(book.pipeline, Size::Small);
    }
    draw_thread_count(book.config());
    if (const launch::LaunchResultPointer result = book.pipeline.result())
        for (const auto& [name, contents] : result->variables)
            note(shortened(tr("{} is filled first: {}", name, contents), kSmall, available_width() - em(1)));
    if (!compact) keep_room(top + 3 * kCode.height() + em(1.9));
}

void draw_launch_pane(ExploreContext& state, Dimensions& dimensions) {
    draw_kernel_menu(state);
    draw_kernels_in_file(state.book);
    if (const std::string why = course::why_no_programs(); !why.empty() && has_main(state.book.config().source.text))
        note(why);
    draw_launch(state, dimensions, state.wide_code);
    draw_suggestions(state);
    draw_list(state);
    draw_code_heading(state);
    draw_code(state, std::max(ImGui::GetContentRegionAvail().y, em(7)));
}

}  // namespace wb::ui
