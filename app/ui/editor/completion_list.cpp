#include "ui/editor/completion_list.hpp"

#include <utility>

#include "text/text.hpp"
#include "ui/editor/commands.hpp"
#include "ui/kit/code.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {
namespace {

constexpr size_t kNamesShown = 8;

}  // namespace

void CompletionList::offer(Completions completions, Offer offer) {
    *this = {};
    completions_ = std::move(completions);
    deliberate_ = offer == Offer::Asked;
}

bool CompletionList::handle_keys() {
    if (!is_open()) return false;
    // Where the list has nowhere to go, the arrows move the cursor as ever.
    const bool down = struck(ImGuiKey_DownArrow) && (deliberate_ || completions_.names.size() > 1),
               up = struck(ImGuiKey_UpArrow) && deliberate_;
    if (down || up) {
        chosen_ = (chosen_ + (down ? 1 : completions_.names.size() - 1)) % completions_.names.size();
        first_shown_ = std::clamp(first_shown_, chosen_ - std::min(chosen_, kNamesShown - 1), chosen_);
        return deliberate_ = true;
    }
    if (struck(ImGuiKey_Tab) || (deliberate_ && struck_enter())) return taken_ = true;
    if (!struck(ImGuiKey_Escape)) return false;
    close();
    return true;
}

void CompletionList::draw(const ImRect& word_box) {
    const std::vector<std::string>& names = completions_.names;
    const size_t shown = std::min(names.size(), kNamesShown);
    const std::string key = tr("Tab");
    const float inset = em(0.4), pitch = kCode.height() + em(0.35);
    float widest = 0;
    for (const std::string& name : names) widest = std::max(widest, kCode.width(name));
    const ImVec2 screen = ImGui::GetIO().DisplaySize, padding = ems(0.2, 0.2);
    const ImVec2 row(std::min(widest, em(24)) + kSmall.width(key) + em(1) + 2 * inset, pitch);
    const ImVec2 size = ImVec2(row.x, pitch * static_cast<float>(shown)) + padding * 2;
    ImGui::SetNextWindowPos({std::max(std::min(word_box.Min.x - inset - padding.x, screen.x - size.x), 0.0F),
                             word_box.Max.y + size.y <= screen.y ? word_box.Max.y : word_box.Min.y - size.y});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, theme().panel);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.4));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, hairline());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2());
    ImGui::Begin("completions", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollWithMouse);
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsWindowHovered())
        first_shown_ =
            wheel < 0 ? std::min(first_shown_ + 1, names.size() - shown) : std::max<size_t>(first_shown_, 1) - 1;
    for (size_t i = first_shown_; i < first_shown_ + shown; ++i) {
        const HitArea area = hit_area(names[i], row);
        if (area.held) {
            chosen_ = i;
            taken_ = true;
        }
        if (i == chosen_ || area.hovered)
            ImGui::GetWindowDrawList()->AddRectFilled(
                area.box.Min, area.box.Max, i == chosen_ ? theme().accent_fill : theme().control_hover, em(0.3));
        const float top = area.box.GetCenter().y - kCode.height() / 2;
        Highlighter().draw(shortened(names[i], kCode, em(24)), {area.box.Min.x + inset, top});
        if (i == chosen_) kSmall.draw({area.box.Max.x - inset - kSmall.width(key), top}, theme().text, key);
    }
    ImGui::End();
    ImGui::PopStyleVar(5);
    ImGui::PopStyleColor();
}

bool CompletionList::insert_taken(Document& document) {
    if (!std::exchange(taken_, false) || !is_open()) return false;
    document.select(completions_.word);
    document.insert(completions_.names[chosen_]);
    close();
    return true;
}

}  // namespace wb::ui
