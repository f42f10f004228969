#include "ui/program/launch_view.hpp"

#include <algorithm>
#include <utility>

#include "launch/captured_launch.hpp"
#include "text/text.hpp"
#include "ui/explore/code_pane.hpp"
#include "ui/explore/launch_pane.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

void LaunchView::show(const launch::LaunchConfig& config, std::string title) {
    const bool same_kernel = config.kernel == original_.kernel;
    title_ = std::move(title);
    book.reset_to(original_ = config);
    if (same_kernel)
        return explore.state.go_to(explore.state.detail == DetailView::Race ? DetailView::None : explore.state.detail);
    explore.state.reset_view();
    explore.state.wide_code = false;
    explore.state.editor.reveal(config.captured->build->kernel(config.kernel).line);
}

LaunchView::Navigation LaunchView::draw(const ImRect& box, bool has_earlier, bool has_later) {
    Navigation navigation;
    explore.draw(box, [&] {
        navigation.back = pill(tr("Back to the program"), true);
        to_right(2 * pill_height());
        if (icon_button(Icon::StepBack, tr("The launch before"), has_earlier)) navigation.move = -1;
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::StepOn, tr("The launch after"), has_later)) navigation.move = 1;
        verbatim(title_, kBold);
        if (book.config() == original_)
            note(tr("Try other dimensions. The kernel gets the same memory, and your program is not changed."));
        else if (link(tr("Go back to the program's own launch")))
            book.set_config(original_);
        keep_room(em(0.8) + pill_height() + kBold.height() + 2 * kSmall.height() + em(1.7));
        draw_launch(explore.state, explore.dimensions, true);
        heading(original_.source.text.empty() ? tr("This kernel belongs to a library.") : original_.source.name);
        if (!original_.source.text.empty()) draw_code(explore.state, std::max(ImGui::GetContentRegionAvail().y, em(7)));
    });
    return navigation;
}

}  // namespace wb::ui
