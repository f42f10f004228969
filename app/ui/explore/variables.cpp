#include "ui/explore/variables.hpp"

#include "analysis/formatting.hpp"
#include "ui/explore/replay_status.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using workbook::VariableWatch;

float variable_pitch() { return kCode.height() + em(0.36); }

std::string why_no_variables() {
    return tr(
        "This launch is too large to run without optimisation, so its variables cannot be shown. Try fewer threads or "
        "shorter loops.");
}

// A frame, so that the colour does not carry the meaning alone.
void draw_change_mark(ImVec2 centre, float width) {
    const ImVec2 half(width / 2 + em(0.25), variable_pitch() / 2 - hairline());
    ImGui::GetWindowDrawList()->AddRect(ImFloor(centre - half), ImFloor(centre + half), theme().good, em(0.25),
                                        ImDrawFlags_None, hairline());
}

class VariableTable {
public:
    VariableTable(ExploreContext& state, VariableWatch& watch, float width)
        : state_(state), watch_(watch), width_(width), rows_(watch.rows()) {
        const std::vector<replay::ThreadVariables>& warp = watch.warp();
        const auto line_text = [](const replay::ThreadVariables& thread) {
            return thread.stopped ? std::to_string(thread.line) : tr("ended");
        };
        // Threads that a branch has parted are at different moments, without which their values would puzzle.
        has_lines_ =
            std::ranges::any_of(warp, [&](const auto& other) { return line_text(other) != line_text(warp[0]); });
        if (has_lines_) {
            rows_.insert(rows_.begin(), {tr("next line")});
            for (const replay::ThreadVariables& thread : warp) rows_.front().values.push_back({line_text(thread)});
        }
        float widest_name = kSmall.width(tr("thread")), widest = kCode.width(thread_name(warp.size() - 1));
        for (const VariableWatch::Row& row : rows_) {
            widest_name = std::max(widest_name, kCode.width(row.name) + (row.unfolds ? em(1) : 0));
            for (const VariableWatch::Value& value : row.values)
                if (!row.unfolds) widest = std::max(widest, kCode.width(value.text));
        }
        names_width_ = std::min(widest_name + em(0.5), std::floor(width * 0.4F));
        const float room = width - names_width_, least = std::clamp(widest + em(0.7), em(2.4), em(8));
        columns_ = std::clamp<size_t>(static_cast<size_t>(std::max(room / least, 0.0F)), 1, warp.size());
        if (columns_ > 4 && columns_ < warp.size()) columns_ -= columns_ % 4;
        column_width_ = std::floor(std::min(room / static_cast<float>(columns_), std::max(least, em(6))));
        // In pages, so that the columns stay where they are when one is clicked.
        first_ = std::min(watch.lane() / columns_ * columns_, warp.size() - columns_);
    }

    float height() const {
        const float gap = ImGui::GetStyle().ItemSpacing.y, common = place_common([](auto&&...) {});
        return pill_height() + table_height() + (common > 0 ? common + em(0.2) : 0) + gap;
    }

    void draw() {
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
        draw_heading();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        for (size_t column = 0; column < columns_; ++column) draw_column(corner, column);
        const std::string toggled = draw_names(corner);
        draw_common(corner + ImVec2(0, table_height() + em(0.2)));
        ImGui::PopStyleVar();
        ImGui::SetCursorScreenPos(corner);
        ImGui::Dummy({width_, height() - pill_height() - ImGui::GetStyle().ItemSpacing.y});
        if (!toggled.empty()) watch_.toggle_unfolded(toggled);
    }

private:
    float table_height() const { return variable_pitch() * static_cast<float>(rows_.size() + 1); }

    std::string thread_name(size_t lane) const {
        return analysis::to_text(watch_.shape().place(watch_.warp()[lane].thread).thread, watch_.shape().block);
    }

    void pin(ThreadNumber thread) const { state_.debugger.pin(thread); }

    void draw_heading() const {
        const replay::ThreadVariables& own = *watch_.own();
        const std::string title = tr("VARIABLES"),
                          block = analysis::to_text(watch_.shape().place(own.thread).block, watch_.shape().grid);
        const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(0, std::floor((pill_height() - kSmall.height()) / 2));
        const float left = kLabel.width(title) + em(0.7), room = width_ - 2 * pill_height();
        const std::string moment = own.stopped ? tr("before line {}", own.line) : tr("at its end"),
                          whole = tr("block {}, {}", block, moment);
        kLabel.draw(at, theme().muted, title);
        kSmall.draw(at + ImVec2(left, 0), theme().muted,
                    shortened(kSmall.width(whole) <= room - left ? whole : moment, kSmall, room - left));
        ImGui::Dummy({room, pill_height()});
        help(
            tr("The values of {} in `{}`, beside those of other threads in its warp. A frame marks what the last step "
               "changed, and a question mark a variable that has no value yet.",
               analysis::format_thread(watch_.shape(), own.thread), own.function));
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::Left, tr("The thread before"), own.thread > 0)) pin(own.thread - 1);
        ImGui::SameLine(0, 0);
        if (icon_button(Icon::Right, tr("The next thread"), own.thread + 1 < watch_.shape().threads()))
            pin(own.thread + 1);
    }

    void draw_column(ImVec2 corner, size_t column) const {
        const size_t lane = first_ + column;
        const ThreadNumber thread = watch_.warp()[lane].thread;
        ImGui::SetCursorScreenPos(corner + ImVec2(names_width_ + column_width_ * static_cast<float>(column), 0));
        const HitArea area = hit_area(fmt::format("Thread {}", thread), {column_width_, table_height()});
        if (lane == watch_.lane() || area.hovered)
            ImGui::GetWindowDrawList()->AddRectFilled(
                area.box.Min, area.box.Max, lane == watch_.lane() ? theme().accent_fill : theme().control, em(0.35));
        ImVec2 centre(area.box.GetCenter().x, corner.y + variable_pitch() / 2);
        kCode.draw_centred(centre, theme().block, thread_name(lane));
        std::string about = tr("Click to pin {}.", analysis::format_thread(watch_.shape(), thread));
        for (const VariableWatch::Row& row : rows_) {
            centre.y += variable_pitch();
            const VariableWatch::Value& value = row.values[lane];
            const std::string shown = shortened(value.text, kCode, column_width_ - em(0.6));
            const bool is_line = has_lines_ && &row == &rows_.front();
            kCode.draw_centred(centre, is_line ? theme().muted : value.changed ? theme().good : theme().text, shown);
            if (value.changed) draw_change_mark(centre, kCode.width(shown));
            if (shown != value.text && std::abs(ImGui::GetMousePos().y - centre.y) <= variable_pitch() / 2)
                about = fmt::format("`{} = {}`", row.name, value.text);
        }
        help(about);
        if (area.clicked) pin(thread);
    }

    // Returns the name of the row that was clicked, to fold or unfold it.
    std::string draw_names(ImVec2 corner) const {
        const float inset = std::floor((variable_pitch() - kCode.height()) / 2);
        const float right = corner.x + names_width_ + column_width_ * static_cast<float>(columns_);
        kSmall.draw(corner + ImVec2(0, inset), theme().muted, tr("thread"));
        std::string clicked;
        for (size_t i = 0; i < rows_.size(); ++i) {
            const VariableWatch::Row& row = rows_[i];
            const ImVec2 at = corner + ImVec2(0, variable_pitch() * static_cast<float>(i + 1));
            ImGui::GetWindowDrawList()->AddRectFilled(at, {right, at.y + hairline()},
                                                      picture::faded(theme().border, 0.6));
            if (has_lines_ && i == 0) {
                kSmall.draw(at + ImVec2(0, inset), theme().muted, row.name);
                continue;
            }
            const std::string shown = shortened(row.name, kCode, names_width_ - em(row.unfolds ? 1.2 : 0.2));
            kCode.draw(at + ImVec2(0, inset), theme().text, shown);
            ImGui::SetCursorScreenPos(at);
            if (row.unfolds) {
                const Item item(i);
                if (hit_area("Variable " + row.name, {names_width_, variable_pitch()}).clicked) clicked = row.name;
                draw_icon(watch_.is_unfolded(row.name) ? Icon::Down : Icon::Right,
                          at + ImVec2(kCode.width(shown) + em(0.6), variable_pitch() / 2), theme().accent);
            } else {
                ImGui::Dummy({names_width_, variable_pitch()});
            }
            help(fmt::format("`{} {}`", row.type, row.name));
        }
        return clicked;
    }

    // Calls `place(row, value, corner)` for each variable that the threads have in common, and returns their height.
    float place_common(const auto& place) const {
        if (watch_.common().empty()) return 0;
        ImVec2 pen(kSmall.width(common_label()) + em(0.6), 0);
        for (const VariableWatch::Row& row : watch_.common()) {
            const float name = kCode.width(row.name + " ");
            const std::string value = shortened(row.values[watch_.lane()].text, kCode, width_ - name - em(0.5));
            if (pen.x + name + kCode.width(value) + em(0.3) > width_) pen = {0, pen.y + variable_pitch()};
            place(row, value, pen);
            pen.x += name + kCode.width(value) + em(1);
        }
        return pen.y + variable_pitch();
    }

    std::string common_label() const {
        if (watch_.warp().size() == 1) return tr("Parameters:");
        return watch_.is_whole_warp() ? tr("Same in the warp:") : tr("Same in these threads:");
    }

    void draw_common(ImVec2 corner) const {
        if (watch_.common().empty()) return;
        corner.y += std::floor((variable_pitch() - kCode.height()) / 2);
        kSmall.draw(corner, theme().muted, common_label());
        place_common([&](const VariableWatch::Row& row, const std::string& value, ImVec2 pen) {
            const bool changed = row.values[watch_.lane()].changed;
            const ImVec2 at = corner + pen + ImVec2(kCode.width(row.name + " "), 0);
            kCode.draw(corner + pen, theme().muted, row.name);
            kCode.draw(at, changed ? theme().good : theme().text, value);
            if (changed) draw_change_mark(at + ImVec2(kCode.width(value), kCode.height()) / 2, kCode.width(value));
        });
    }

    ExploreContext& state_;
    VariableWatch& watch_;
    float width_, names_width_ = 0, column_width_ = 0;
    std::vector<VariableWatch::Row> rows_;
    bool has_lines_ = false;
    size_t first_ = 0, columns_ = 1;
};

}  // namespace

bool has_variables_to_show(ExploreContext& state) {
    const launch::LaunchResultPointer& result = state.book.pipeline.result();
    const VariableWatch& watch = state.debugger.variables();
    return result && result->ran() && (watch.own() != nullptr || watch.is_optimised() || !watch.error().empty());
}

void draw_variables(ExploreContext& state) {
    if (!has_variables_to_show(state)) return;
    VariableWatch& watch = state.debugger.variables();
    if (watch.own() != nullptr) return VariableTable(state, watch, available_width()).draw();
    heading(tr("VARIABLES"));
    watch.is_optimised() ? note(why_no_variables()) : draw_replay_status(state.book, watch.error());
}

}  // namespace wb::ui
