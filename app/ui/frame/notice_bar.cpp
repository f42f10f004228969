#include "ui/frame/notice_bar.hpp"

#include "text/text.hpp"

namespace wb::ui {

void NoticeBar::add(Notice notice) {
    if (!notices_.empty() && !notices_.back().failed) notices_.pop_back();
    notices_.push_back(std::move(notice));
}

float NoticeBar::draw(const ImRect& box) {
    if (notices_.empty()) return 0;
    const Notice& notice = notices_.front();
    const float height = std::max(height_, em(2.4));
    const Pane pane("notice", {{box.Min.x, box.Max.y - height}, box.Max},
                    notice.failed ? theme().problem_fill : theme().good_fill, Pane::Scroll::No, ems(1, 0.4));
    const bool dismissed = pill(tr("OK"), true);
    ImGui::SameLine(0, em(0.8));
    ImGui::SetCursorPosY(em(0.7));
    verbatim(notice.text, kSmall);
    height_ = ImGui::GetCursorPosY() + em(0.2);
    if (dismissed) notices_.pop_front();
    return height;
}

}  // namespace wb::ui
