#include "ui/explore/launch_pane.hpp"

#include "text/text.hpp"
#include "ui/explore/arguments.hpp"
#include "ui/explore/code_pane.hpp"
#include "ui/explore/list_pane.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

void draw_drafts(Bench& bench) {
    constexpr size_t kMostListed = 5;
    const std::vector<std::filesystem::path> drafts =
        bench.drafts ? bench.drafts() : std::vector<std::filesystem::path>{};
    if (drafts.empty()) return;
    heading(tr("WORK THAT YOU DID NOT SAVE"));
    for (size_t i = 0; i < std::min(drafts.size(), kMostListed); ++i) try {
            if (menu_row(drafts[i].stem())) bench.open(drafts[i]);
        } catch (const InputError& error) {
            bench.complaint = error.what();
        }
    if (drafts.size() > kMostListed && menu_row(tr("Older…"))) bench.ask_to_open(drafts.front().parent_path());
}

void draw_kernel_menu(Bench& bench) {
    heading(tr("KERNEL"));
    help(tr("A kernel is a function that the GPU runs once in each of many threads."));
    const std::string title = bench.book.title();
    if (!dropdown(tr("Kernel"), title, room())) return;
    for (const workbook::Example& example : workbook::examples())
        if (const std::string label(translated(example.start.label)); menu_row(label, label == title))
            bench.follow(example, example.start);
    heading(tr("YOUR OWN"));
    if (menu_row(tr("Write a kernel"))) {
        bench.book.open(workbook::starter());
        bench.start_afresh();
    }
    if (menu_row(tr("Open a file…"), false, tr("Ctrl+O"))) bench.ask_to_open();
    draw_drafts(bench);
    ImGui::EndPopup();
}

void draw_kernels_in_file(workbook::Workbook& book) {
    const workbook::OutcomePointer outcome = book.results.outcome();
    if (!outcome) return;
    const std::vector<std::string>& names = outcome->build->kernel_names;
    if (names.size() < 2) return;
    row_label(tr("Launch"));
    for (const std::string& name : names) {
        const bool on =
            outcome->kernel != nullptr && outcome->kernel == workbook::find_kernel(outcome->build->kernels, name);
        if (next_pill(shortened(name, kSmall, em(14)), on))
            book.change([&](workbook::Setup& next) { next.kernel = name; });
    }
}

void draw_launch_tools(workbook::Workbook& book) {
    const ImVec2 below = ImGui::GetCursorScreenPos();
    const float middle = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2,
                right = below.x + room() - 2 * pill_height();
    ImGui::SetCursorScreenPos({right - kSmall.width(tr("Arguments")) - em(0.6), ImGui::GetItemRectMin().y});
    draw_arguments_link(book);
    ImGui::SetCursorScreenPos({right, middle - pill_height() / 2});
    if (icon_button(Icon::Undo, tr("Undo"), book.can_undo(), tr("Ctrl+Z"))) book.undo();
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::Redo, tr("Redo"), book.can_redo(), tr("Ctrl+Y"))) book.redo();
    ImGui::SetCursorScreenPos(below);
}

void draw_suggestions(Bench& bench) {
    const workbook::Example* example = bench.book.example();
    if (example == nullptr) return;
    heading(tr("TRY NEXT"));
    for (const workbook::Slide& next : example->next) {
        const std::string label(translated(next.label));
        if (&next != &example->next.front()) beside_if_room(pill_width(label));
        const bool on = bench.book.suggestion() == &next;
        if (pill(label, on, on ? tr("Click again to go back.") : ""))
            bench.follow(*example, on ? example->start : next);
    }
}

}  // namespace

void draw_launch(Bench& bench, Dimensions& dimensions, bool compact) {
    constexpr std::chrono::milliseconds kHalfAFrame{8};
    workbook::Workbook& book = bench.book;
    heading(tr("LAUNCH"));
    help(
        tr("A launch starts a kernel: a grid of blocks, each with the same number of threads. Every change here "
           "launches again."));
    draw_launch_tools(book);
    dimensions.draw_table(book);
    book.update(kHalfAFrame);
    const float top = ImGui::GetCursorPosY();
    if (book.results.outcome()) {
        const Card card(picture::kClear, theme().well);
        draw_launch_line(book.results, Size::Small);
    }
    draw_thread_count(book.setup());
    if (!compact) keep_room(top + 3 * kCode.height() + em(1.9));
}

void draw_launch_pane(Bench& bench, Dimensions& dimensions) {
    draw_kernel_menu(bench);
    draw_kernels_in_file(bench.book);
    draw_launch(bench, dimensions, bench.wide_code);
    draw_suggestions(bench);
    draw_list(bench);
    draw_code_heading(bench);
    draw_code(bench, std::max(ImGui::GetContentRegionAvail().y, em(7)));
}

}  // namespace wb::ui
