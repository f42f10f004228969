#include "ui/kit/stepper.hpp"

#include <imgui_stdlib.h>

#include <cmath>

#include "text/text.hpp"

namespace wb::ui {
namespace {

constexpr size_t kMaxDigits = 12;

// One step for each half em at first, and ever more the further the pointer goes.
int64_t dragged_by(double distance, int64_t from) {
    const double unit = std::max(1.0, static_cast<double>(from) / 64);
    return static_cast<int64_t>(unit * (2 * distance + distance * distance * distance / 30));
}

}  // namespace

void Stepper::type_digits(const std::string& digits) {
    text_ = typing_ == Typing::Appending ? text_ + digits : digits;
    typing_ = Typing::Appending;
}

std::optional<Stepper::Change> Stepper::type(const ImRect& box) {
    const auto filter = [](ImGuiInputTextCallbackData* data) {
        if (data->EventFlag == ImGuiInputTextFlags_CallbackCharFilter)
            return data->EventChar >= '0' && data->EventChar <= '9' ? 0 : 1;
        Typing& typing = *static_cast<Typing*>(data->UserData);
        if (typing == Typing::Appending) data->SelectionStart = data->SelectionEnd = data->CursorPos = data->BufTextLen;
        typing = Typing::Yes;
        return 0;
    };
    // The field takes two frames to get the keyboard, and a quick typist's Enter may come before that.
    const bool entered_early = typing_ == Typing::Appending &&
                               (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
    if (typing_ != Typing::Yes && !entered_early) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(box.GetWidth());
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (box.GetHeight() - ImGui::GetFontSize()) / 2);
    ImGui::InputText(
        "##typed", &text_,
        ImGuiInputTextFlags_CallbackCharFilter | ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_AutoSelectAll,
        filter, &typing_);
    ImGui::PopStyleVar();
    if (!entered_early && (typing_ != Typing::Yes || ImGui::IsItemActive())) return std::nullopt;
    if (ImGui::IsItemActive()) ImGui::ClearActiveID();
    typing_ = Typing::No;
    if (text_.empty() || ImGui::IsKeyPressed(ImGuiKey_Escape)) return std::nullopt;
    return Change{std::stoll(text_.substr(0, kMaxDigits))};
}

std::optional<Stepper::Change> Stepper::draw(const std::string& name, int64_t value, float width, Colour colour,
                                             bool current, Form form) {
    const ImRect box(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(width, form.height));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::optional<Change> change;
    ImGui::PushID(name.c_str());
    ImGui::BeginGroup();
    touched_ = false;
    if (typing_ != Typing::No) {
        change = type(box);
    } else {
        list.AddRectFilled(box.Min, box.Max, theme().control, em(0.4));
        const float side = em(1.15);
        const auto part = [&](const std::string& id, float part_width) {
            const HitArea t = hit_area(id, {part_width, box.GetHeight()});
            if (t.hovered || t.held) list.AddRectFilled(t.box.Min, t.box.Max, theme().control_hover, em(0.4));
            if (ImGui::IsItemActivated()) {
                gesture_ = static_cast<uint64_t>(ImGui::GetFrameCount());
                dragged_from_ = value;
                dragged_ = false;
            }
            touched_ |= t.held;
            ImGui::SameLine(0, 0);
            return t;
        };
        const auto step = [&](Icon icon, const std::string& id, int by) {
            const HitArea t = part(id, side);
            draw_icon(icon, t.box.GetCenter(), t.hovered ? theme().text : theme().muted);
            if (t.held && t.hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left, true))
                change = {value + by, gesture_};
        };
        step(Icon::Minus, name + " −", -1);
        const HitArea middle = part(name, width - 2 * side);
        help(tr("Click to type, or drag sideways."));
        if (middle.hovered || middle.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        dragged_ |= middle.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left);

        if (middle.held && dragged_)
            change = {std::max<int64_t>(dragged_from_ + dragged_by(ImGui::GetMouseDragDelta().x / em(), dragged_from_),
                                        form.least),
                      gesture_};
        if (middle.clicked && !dragged_) {
            text_ = std::to_string(value);
            typing_ = Typing::Starting;
        }
        step(Icon::Plus, name + " +", 1);
        const std::string digits = std::to_string(value);
        const Font font = kBold.width(digits) <= middle.box.GetWidth() ? kBold : kSmall;
        font.draw_centred(box.GetCenter(), value == 1 && form.least == 1 ? theme().muted : colour,
                          shortened(digits, font, middle.box.GetWidth() + em(0.5)));
    }
    ImGui::EndGroup();
    ImGui::PopID();
    if (current) list.AddRect(box.Min, box.Max, theme().accent, em(0.4), ImDrawFlags_None, hairline());
    return change;
}

std::string take_digits() {
    std::string digits;
    ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
    for (const ImWchar c : typed)
        if (c >= '0' && c <= '9') digits += static_cast<char>(c);
    if (!digits.empty()) typed.clear();
    return digits;
}

}  // namespace wb::ui
