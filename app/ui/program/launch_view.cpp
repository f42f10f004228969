#include "ui/program/launch_view.hpp"

#include <algorithm>
#include <utility>

#include "text/text.hpp"
#include "ui/explore/code_pane.hpp"
#include "ui/explore/launch_pane.hpp"
#include "ui/kit/layout.hpp"
#include "workbook/captured.hpp"

namespace wb::ui {

void LaunchView::show(const workbook::Setup& setup, std::string title) {
    const bool same_kernel = setup.kernel == original_.kernel;
    title_ = std::move(title);
    book.start_over(original_ = setup);
    if (same_kernel) return explore.bench.go_to(explore.bench.depth == Depth::Race ? Depth::None : explore.bench.depth);
    explore.bench.start_afresh();
    explore.bench.wide_code = false;
    explore.bench.editor.reveal(setup.captured->build->kernel(setup.kernel).line);
}

LaunchView::Request LaunchView::draw(const ImRect& box, bool has_earlier, bool has_later) {
    Request request;
    explore.draw(box, [&] {
        request.back = pill(tr("Back to the program"), true);
        to_right(2 * pill_height());
        if (icon_button(Icon::StepBack, tr("The launch before"), has_earlier)) request.move = -1;
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::StepOn, tr("The launch after"), has_later)) request.move = 1;
        verbatim(title_, kBold);
        if (book.setup() == original_)
            note(tr("Try other dimensions. The kernel gets the same memory, and your program is not changed."));
        else if (link(tr("Go back to the program's own launch")))
            book.take(original_);
        keep_room(em(0.8) + pill_height() + kBold.height() + 2 * kSmall.height() + em(1.7));
        draw_launch(explore.bench, explore.dimensions, true);
        heading(original_.source.text.empty() ? tr("This kernel belongs to a library.") : original_.source.name);
        if (!original_.source.text.empty()) draw_code(explore.bench, std::max(ImGui::GetContentRegionAvail().y, em(7)));
    });
    return request;
}

}  // namespace wb::ui
