#include "ui/explore/code_heading.hpp"

#include "text/text.hpp"
#include "ui/frame/in_browser.hpp"

namespace wb::ui {

void draw_code_heading(ExploreContext& state) {
    const bool unsaved = state.book.modified() && !state.in_lesson;
    const bool is_solution = state.book.config().source.name == state.solution_name;
    heading(unsaved                 ? tr("CODE · not saved")
            : is_solution           ? tr("THE SOLUTION")
            : state.shows_example() ? tr("AN EXAMPLE")
                                    : tr("CODE"));
    help(tr("Click in the code to change it. It compiles and runs as you type."));
    const std::string open = tr("Open"), save = tr("Save"), width = state.wide_code ? tr("Narrower") : tr("Wider");
    if (state.shows_example()) {
        const std::string back = tr("Back to your code");
        to_right(kSmall.width(back + width) + em(0.8));
        if (link(back, tr("Changes to an example are neither kept nor checked."))) state.go_to_slide(0);
        ImGui::SameLine(0, em(0.8));
    } else if (state.in_lesson) {
        to_right(kSmall.width(width));
    } else {
        to_right(kSmall.width(open + save + width) + em(1.6));
        if (link(open, with_key_names(tr("Open a kernel or a workbook (Ctrl+O), or drop one on the window"))))
            state.ask_to_open();
        ImGui::SameLine(0, em(0.8));
        if (link(save,
                 with_key_names(in_browser(state.backend) ? tr("Download the code as a file (Ctrl+S)")
                                                          : tr("Save the code (Ctrl+S); under a new name with Shift"))))
            state.save(ImGui::GetIO().KeyShift);
        ImGui::SameLine(0, em(0.8));
    }
    if (link(width, tr("Give the code more room, or less (W)"))) state.wide_code ^= true;
}

}  // namespace wb::ui
