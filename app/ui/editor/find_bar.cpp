#include "ui/editor/find_bar.hpp"

#include <charconv>
#include <tuple>
#include <utility>

#include "text/text.hpp"
#include "ui/editor/commands.hpp"

namespace wb::ui {
namespace {

float bar_gap() { return ImGui::GetStyle().ItemSpacing.x; }

void bar_text(const std::string& text, float width, Colour colour) {
    const ImVec2 at = ImGui::GetCursorScreenPos(), size(width, pill_height());
    kSmall.draw(at + ImVec2(0, (size.y - kSmall.height()) / 2), colour, shortened(text, kSmall, width));
    control_boxes()[text] = {at, at + size};
    ImGui::Dummy(size);
}

}  // namespace

void FindBar::open(Mode mode, const Document& document) {
    const std::string_view selected = document.selection().in(document.text);
    // Once the bar has the keys, the selection is only its own last match.
    if (mode != Mode::GoToLine && !has_keys_ && !selected.empty() && selected.find('\n') == std::string_view::npos)
        query_.text = selected;
    to_focus_ = mode == Mode::GoToLine                                    ? Field::Line
                : mode == Mode::Replace && has_keys_ && !matches_.empty() ? Field::Replacement
                                                                          : Field::Query;
    if (has_keys_) ImGui::ClearActiveID();
    mode_ = mode;
    line_.clear();
    search(document.text);
}

void FindBar::close() {
    // Otherwise the field would take Escape as a wish to undo what was typed in it.
    if (std::exchange(has_keys_, false)) ImGui::ClearActiveID();
    mode_ = Mode::Closed;
    matches_.clear();
}

void FindBar::search(std::string_view text) {
    matches_ = mode_ == Mode::Find || mode_ == Mode::Replace ? find_all(text, query_) : std::vector<TextSpan>();
}

Typed FindBar::draw_field(Field field, const std::string& name, std::string& text, float width,
                          const std::string& hint) {
    ImGuiContext& context = *ImGui::GetCurrentContext();
    // At once and not a frame later, as SetKeyboardFocusHere would, so that no letter goes to the code.
    if (to_focus_ == field) {
        to_focus_ = Field::None;
        context.NavActivateId = ImGui::GetID(("##" + name).c_str());
        context.NavActivateFlags = ImGuiActivateFlags_PreferInput;
    }
    // The field must not see Enter, at which it would give up the keys.
    ImGuiKeyData &enter = *ImGui::GetKeyData(ImGuiKey_Enter), &keypad = *ImGui::GetKeyData(ImGuiKey_KeypadEnter);
    const std::pair real(enter, keypad);
    enter = keypad = {false, -1, -1};
    ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, (pill_height() - kCode.height()) / 2);
    Typed typed = text_field(name, text, std::max(width, em(2)), kCode, hint);
    ImGui::PopStyleVar();
    std::tie(enter, keypad) = real;
    has_keys_ |= ImGui::IsItemActive();
    typed.entered = ImGui::IsItemActive() && (struck_enter() || struck_enter(ImGuiMod_Shift));
    return typed;
}

void FindBar::draw_close_button(Outcome& outcome) {
    to_right(pill_height());
    if (!icon_button(Icon::Close, tr("Close the bar"), true, tr("Esc"))) return;
    close();
    outcome.returns_keys = true;
}

std::string FindBar::count_text(const Document& document) const {
    if (query_.text.empty()) return "";
    if (matches_.empty()) return tr("No matches");
    const auto current = std::ranges::lower_bound(matches_, document.selection().begin, {}, &TextSpan::begin);
    if (current == matches_.end() || *current != document.selection())
        return tr_count(matches_.size(), "{} match", "{} matches");
    return tr("{} of {}", format_count(static_cast<uint64_t>(current - matches_.begin()) + 1),
              format_count(matches_.size()));
}

bool FindBar::draw_switches() {
    const bool by_case = pill("Aa", query_.match_case, tr("Tell capital letters from small ones"));
    ImGui::SameLine();
    const bool by_word = pill(tr("Word"), query_.whole_word, tr("Find whole words only"));
    query_.match_case ^= by_case;
    query_.whole_word ^= by_word;
    return by_case || by_word;
}

void FindBar::draw_find_row(Document& document, bool can_replace, Outcome& outcome) {
    if (can_replace) {
        const bool replacing = mode_ == Mode::Replace;
        if (icon_button(replacing ? Icon::Down : Icon::Right, replacing ? tr("Hide Replace") : tr("Show Replace"))) {
            mode_ = replacing ? Mode::Find : Mode::Replace;
            to_focus_ = replacing || query_.text.empty() ? Field::Query : Field::Replacement;
        }
        ImGui::SameLine(0, 0);
    }
    const float count_width = std::max(kSmall.width(tr("No matches")), kSmall.width(count_text(document)));
    const float buttons = 3 * pill_height() + 2 * bar_gap(),
                others = pill_width("Aa") + pill_width(tr("Word")) + count_width + 3 * bar_gap();
    const bool one_row = available_width() - buttons - others >= em(7);
    const float left = ImGui::GetCursorPosX();
    const Typed typed = draw_field(Field::Query, tr("Text to find"), query_.text,
                                   available_width() - buttons - (one_row ? others : 0), tr("Find"));
    bool switched = false;
    const auto draw_others = [&] {
        switched = draw_switches();
        if (typed.changed || switched) search(document.text);
        if ((typed.changed || switched) && !matches_.empty()) {
            document.select(match_from(matches_, document.selection().begin));
            outcome.moved = true;
        }
        ImGui::SameLine();
        bar_text(count_text(document), count_width, matches_.empty() ? theme().problem : theme().muted);
    };
    if (one_row) {
        ImGui::SameLine();
        draw_others();
    }
    ImGui::SameLine();
    const bool back = icon_button(Icon::Left, tr("Previous match"), !matches_.empty(), tr("Shift+Enter"));
    ImGui::SameLine(0, 0);
    const bool on = icon_button(Icon::Right, tr("Next match"), !matches_.empty(), tr("Enter"));
    draw_close_button(outcome);
    if (!one_row) {
        ImGui::SetCursorPosX(left);
        draw_others();
    }
    if (switched || back || on) to_focus_ = Field::Query;

    // F3 is otherwise a lesson's hint. The lock hides it from all who do not ask as its owner.
    const ImGuiID owner = ImGui::GetID("F3");
    ImGui::SetKeyOwner(ImGuiKey_F3, owner, ImGuiInputFlags_LockUntilRelease);
    const bool by_key = typed.entered || ImGui::IsKeyPressed(ImGuiKey_F3, ImGuiInputFlags_Repeat, owner);
    if (matches_.empty() || !(back || on || by_key)) return;
    document.select(back || (by_key && ImGui::GetIO().KeyShift) ? match_before(matches_, document.selection().begin)
                                                                : match_from(matches_, document.selection().end));
    outcome.moved = true;
}

void FindBar::draw_replace_row(Document& document, const Permit& permit, Outcome& outcome) {
    const std::string one = tr("Replace"), all = tr("Replace all");
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + pill_height());
    const float beside = available_width() - pill_width(one) - pill_width(all) - 2 * bar_gap() - hairline();
    const Typed typed = draw_field(Field::Replacement, tr("Replacement"), replacement_,
                                   beside >= em(6) ? beside : available_width(), tr("Replace with"));
    const bool clicks_one = next_pill(one, false, tr("Replace this match, and go to the next (Enter)"));
    const bool clicks_all = next_pill(all, false, tr("Undo takes them all back in one step."));
    outcome.returns_keys |= clicks_one || clicks_all;
    if (matches_.empty() || !(clicks_one || clicks_all || typed.entered)) return;

    // A match is shown before it is replaced.
    const TextSpan current = match_from(matches_, document.selection().begin);
    outcome.moved = true;
    if (!clicks_all && current != document.selection()) return document.select(current);
    const std::span<const TextSpan> chosen = clicks_all ? matches() : std::span(&current, 1);
    uint64_t bytes = document.text.size();
    for (const TextSpan match : chosen) bytes = bytes + replacement_.size() - match.size();
    if (!permit(bytes)) return;
    replace_matches(document, chosen, replacement_);
    outcome.edited = true;
    search(document.text);
    if (!clicks_all && !matches_.empty()) document.select(match_from(matches_, document.selection().end));
}

void FindBar::draw_line_row(Document& document, uint32_t lines, Outcome& outcome) {
    row_label(tr("Go to line"));
    ImGui::SameLine();
    const Typed typed = draw_field(Field::Line, tr("Line number"), line_, em(4.5), {});
    const std::string_view digits = trimmed(line_);
    uint32_t line = 0;
    const bool valid =
        std::from_chars(digits.data(), digits.data() + digits.size(), line).ptr == digits.data() + digits.size() &&
        line >= 1 && line <= lines;
    ImGui::SameLine();
    bar_text(tr("From 1 to {}", lines), available_width() - pill_height() - bar_gap(),
             valid || digits.empty() ? theme().muted : theme().problem);
    draw_close_button(outcome);
    if (!typed.entered || !valid) return;
    size_t start = 0;
    while (--line > 0) start = line_end(document.text, start) + 1;
    document.move_to(first_in_line(document.text, start));
    close();
    outcome.moved = outcome.returns_keys = true;
}

FindBar::Outcome FindBar::draw(Document& document, uint32_t lines, const Permit& permit) {
    Outcome outcome;
    has_keys_ = false;
    if (mode_ == Mode::GoToLine) draw_line_row(document, lines, outcome);
    if (mode_ == Mode::Find || mode_ == Mode::Replace) draw_find_row(document, permit != nullptr, outcome);
    if (mode_ == Mode::Replace && permit) draw_replace_row(document, permit, outcome);
    return outcome;
}

}  // namespace wb::ui
