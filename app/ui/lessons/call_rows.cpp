#include "ui/lessons/call_rows.hpp"

#include <algorithm>
#include <cmath>

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using workbook::TimelineRow;
using Side = TimelineRow::Side;

// Where the columns lie, across a row that starts with the line's number. A program that uses streams has a lane for
// each on the right, and its boxes end before them. Where they would take too much room, the last holds all the rest.
struct Columns {
    std::span<const uint32_t> streams;
    size_t lanes;
    float left, host, right, device;

    Columns(std::span<const uint32_t> used, float x, float width)
        : streams(used),
          lanes(streams.empty() || streams.back() == 0
                    ? 0
                    : std::min(streams.size(), static_cast<size_t>(std::max(0.3F * width / lane_width(), 2.0F)))),
          left(x),
          host(x + em(3)),
          right(x + width - static_cast<float>(lanes) * lane_width()),
          device(std::round(host + (right - host) * (lanes == 0 ? 0.4F : 0.3F))) {}

    static float lane_width() { return em(1.3); }
    float host_line() const { return host + em(0.9); }
    float lane(size_t index) const { return std::round(right + (static_cast<float>(index) + 0.5F) * lane_width()); }
    float device_line(uint32_t stream = 0) const {
        if (lanes == 0) return right - em(0.9);
        return lane(
            std::min(static_cast<size_t>(std::ranges::lower_bound(streams, stream) - streams.begin()), lanes - 1));
    }
};

void draw_call_texts(const TimelineRow& row, const ImRect& box, Colour detail) {
    const float width = box.GetWidth() - em(1.2), apart = row.detail.empty() ? 0 : kSmall.height() / 2;
    kCode.draw_centred(box.GetCenter() - ImVec2(0, apart), theme().text, shortened(row.label, kCode, width));
    kSmall.draw_centred(box.GetCenter() + ImVec2(0, apart), detail, shortened(row.detail, kSmall, width));
}

void draw_copy_arrow(const TimelineRow& row, const Columns& columns, const ImRect& box, Colour ink, Colour detail) {
    ImDrawList* list = ImGui::GetWindowDrawList();
    const bool onwards = row.side == Side::ToDevice;
    const float y = std::round(box.GetCenter().y), head = onwards ? -em(0.6) : em(0.6),
                device = columns.device_line(row.stream.value_or(0)), end = std::min(device, columns.right),
                width = end - columns.host_line() - em(2);
    const ImVec2 from(onwards ? columns.host_line() : device, y), to(onwards ? device : columns.host_line(), y);
    list->AddLine(from, to + ImVec2(head, 0), ink, 2 * hairline());
    list->AddCircleFilled(from, em(0.22), ink);
    list->AddTriangleFilled(to, to + ImVec2(head, -em(0.3)), to + ImVec2(head, em(0.3)), ink);
    const ImVec2 middle((columns.host_line() + end) / 2, y);
    kCode.draw_centred(middle - ems(0, 0.65), theme().text, shortened(row.label, kCode, width));
    kSmall.draw_centred(middle + ems(0, 0.65), detail, shortened(row.detail, kSmall, width));
}

// Joins a box to its stream's lane: with a dot for work, and with a ring where the host waits for that stream.
void draw_stream_mark(const Columns& columns, const TimelineRow& row, const ImRect& box) {
    if (!row.stream) return;
    ImDrawList* list = ImGui::GetWindowDrawList();
    const Colour ink = row.has_problem ? theme().problem : row.is_launch ? theme().accent : theme().muted;
    const ImVec2 at(columns.device_line(*row.stream), std::round(box.GetCenter().y));
    list->AddLine({box.Max.x, at.y}, at - ems(0.3, 0), ink, hairline());
    if (row.is_wait)
        list->AddCircle(at, em(0.3), ink, 0, 2 * hairline());
    else
        list->AddCircleFilled(at, em(0.3), ink);
}

float call_height() { return em(2.75); }

// Returns whether it was clicked.
bool draw_call(std::span<const uint32_t> streams, const CallRow& call) {
    const HitArea t = hit_area(call.name, {available_width(), call_height()});
    const Columns columns(streams, t.box.Min.x, t.box.GetWidth());
    const TimelineRow& row = call.row;
    const bool failed = row.has_problem;
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (t.hovered || call.selected)
        list->AddRectFilled(t.box.Min, t.box.Max, picture::faded(theme().accent, t.hovered ? 0.1 : 0.16), em(0.35));
    const auto draw_lane = [&](float x) {
        list->AddRectFilled({x - hairline(), t.box.Min.y}, {x + hairline(), t.box.Max.y}, theme().border);
    };
    draw_lane(columns.host_line());
    if (columns.lanes == 0) draw_lane(columns.device_line());
    for (size_t lane = 0; lane < columns.lanes; ++lane) draw_lane(columns.lane(lane));
    if (row.line != 0)
        kCode.draw_centred({(columns.left + columns.host) / 2, t.box.GetCenter().y}, theme().muted,
                           std::to_string(row.line));

    const Colour detail = failed ? theme().problem : theme().muted;
    if (row.side == Side::ToDevice || row.side == Side::ToHost) {
        draw_copy_arrow(row, columns, t.box, failed ? theme().problem : theme().grid, detail);
    } else {
        const float span = columns.right - columns.device;
        ImRect box(columns.device, t.box.Min.y, columns.right, t.box.Max.y);
        if (row.side == Side::Host) box.TranslateX(columns.host - columns.device);
        if (row.is_launch)
            box.Min.x -= std::clamp(std::max(kCode.width(row.label), kSmall.width(row.detail)) + em(3) - span, 0.0F,
                                    columns.device - columns.host - em(2));
        box.Expand(-em(0.15));
        list->AddRectFilled(box.Min, box.Max,
                            failed          ? theme().problem_fill
                            : row.is_launch ? theme().accent_fill
                                            : theme().control,
                            em(0.4));
        if (columns.lanes != 0) draw_stream_mark(columns, row, box);
        if (call.opens) {
            draw_icon(Icon::Right, {box.Max.x - em(0.8), box.GetCenter().y}, theme().text);
            box.Max.x -= em(0.8);
        }
        draw_call_texts(row, box, row.is_launch && !failed ? theme().text : detail);
    }
    if (t.hovered) help(fmt::format("`{}`\n{}\n{}", row.label, row.detail, call.help));
    return t.clicked;
}

void draw_stream_names(const Columns& columns) {
    const float y = ImGui::GetCursorScreenPos().y + kLabel.height() / 2;
    const std::string name = tr("STREAM");
    kLabel.draw({columns.right - kLabel.width(name) - em(0.3), ImGui::GetCursorScreenPos().y}, theme().muted, name);
    for (size_t lane = 0; lane < columns.lanes; ++lane)
        kLabel.draw_centred({columns.lane(lane), y}, theme().muted,
                            lane + 1 == columns.lanes && columns.lanes < columns.streams.size()
                                ? "…"
                                : std::to_string(columns.streams[lane]));
    ImGui::Dummy({available_width(), kLabel.height()});
    help(
        tr("A stream is a queue of work. Work in one stream runs in order, and different streams may run at the same "
           "time. "
           "Stream 0 is the default stream."));
}

void draw_column_names(std::span<const uint32_t> streams, float width) {
    const Columns columns(streams, ImGui::GetCursorScreenPos().x, width);
    const float y = ImGui::GetCursorScreenPos().y + em(0.3);
    const std::string device = tr("DEVICE (simulated GPU)");
    kLabel.draw({columns.left, y}, theme().muted, shortened(tr("LINE"), kLabel, columns.host - columns.left));
    kLabel.draw({columns.host + em(0.4), y}, theme().muted, tr("HOST (CPU)"));
    kLabel.draw({columns.left + width - kLabel.width(device), y}, theme().muted, device);
    ImGui::Dummy({available_width(), kLabel.height() + em(0.3)});
    help(
        tr("`main` runs on the host. It sets memory aside on the device, copies data between the two, and launches "
           "kernels there. Time runs downwards."));
    if (columns.lanes != 0) draw_stream_names(columns);
}

}  // namespace

float CallRows::height() const {
    const bool has_lanes = !streams.empty() && streams.back() != 0;
    return (kLabel.height() + em(0.7)) * (has_lanes ? 2.0F : 1.0F) + call_height() * static_cast<float>(count);
}

std::optional<size_t> CallRows::draw(std::optional<size_t> scroll_to) const {
    if (count == 0) return std::nullopt;
    const bool scrolls = height() > ImGui::GetContentRegionAvail().y + em(0.5);
    draw_column_names(streams, available_width() - (scrolls ? ImGui::GetStyle().ScrollbarSize : 0));
    const ImRect box = rest_of_pane();
    const Pane pane("steps", box, theme().background, Pane::Scroll::Yes, {});
    if (scroll_to) ImGui::SetScrollY(static_cast<float>(*scroll_to) * call_height() - box.GetHeight() / 2);
    std::optional<size_t> clicked;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), call_height());
    while (clipper.Step())
        for (auto i = static_cast<size_t>(clipper.DisplayStart); i < static_cast<size_t>(clipper.DisplayEnd); ++i)
            if (const Item item(i); draw_call(streams, row(i))) clicked = i;
    ImGui::PopStyleVar();
    return clicked;
}

}  // namespace wb::ui
