#include "ui/explore/list_pane.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

void draw_editing(ExploreContext& state) {
    std::vector<workbook::Slide>& list = state.list;
    workbook::Slide& slide = list[state.at];
    text_field(tr("Title"), slide.label, available_width(), kBody, tr("Title"));
    text_field(tr("Caption"), slide.point, available_width(), kSmall, tr("What to look for, or what to ask"));
    if (pill(tr("Ask first"), slide.view.hidden, tr("Show this launch with its result hidden, until the next key")))
        slide.view.hidden ^= true;
    if (next_pill(tr("Replace"), false, tr("Put the launch and the view on screen in its place")))
        slide = {slide.label, slide.point, state.book.config(), state.snapshot().view};
    if (state.at > 0 && next_pill(tr("Earlier"))) std::swap(slide, list[--state.at]);
    if (state.at + 1 < list.size() && next_pill(tr("Later"))) std::swap(slide, list[++state.at]);
    if (!next_pill(tr("Remove"))) return;
    list.erase(list.begin() + static_cast<ptrdiff_t>(state.at));
    state.at -= state.at > 0 ? 1 : 0;
    ImGui::CloseCurrentPopup();
}

}  // namespace

void draw_list(ExploreContext& state) {
    if (state.list.empty()) return;
    heading(tr("YOUR LIST"));
    help(tr("Present steps through it, and Share saves it or makes a web page of it."));
    const std::string edit = tr("Edit launch {}", state.at + 1);
    to_right(kSmall.width(edit));
    if (begin_popup("list", link(edit), em(22))) {
        draw_editing(state);
        ImGui::EndPopup();
    }
    for (size_t i = 0; i < state.list.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        if (i != 0) beside_if_room(pill_width(number));
        if (pill(number, i == state.at, state.list[i].label)) state.go_to_slide(i);
    }
    if (next_pill(tr("Add"), false, tr("Add the launch on screen to the list (J)"))) state.add_to_list();
}

}  // namespace wb::ui
