#include "ui/detail/warp_pictures.hpp"

#include <algorithm>
#include <set>

#include "text/text.hpp"
#include "ui/canvas/imgui_surface.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {
namespace {

using picture::Mark;

constexpr uint32_t kSectorBytes = 32, kBanks = 32, kWordBytes = 4;

// Takes the next strip of the pane.
ImRect strip(float height) {
    ImGui::Dummy({available_width(), height});
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

ImRect slot(const ImRect& row, size_t index, size_t count) {
    const auto edge = [&](size_t i) {
        return std::round(row.Min.x + row.GetWidth() * static_cast<float>(i) / static_cast<float>(count));
    };
    return {edge(index), row.Min.y, edge(index + 1) - 2 * hairline(), row.Max.y};
}

float label_size() { return em(0.72); }
float label_width(const std::string& text) { return kCode.width(text) * label_size() / kCode.height(); }

void label(const ImRect& box, const std::string& text, Colour ink) {
    const ImVec2 size(label_width(text), label_size());
    if (size.x <= box.GetWidth() + hairline())
        ImGui::GetWindowDrawList()->AddText(kCode.handle(), size.y, ImFloor(box.GetCenter() - size / 2), ink,
                                            text.c_str());
}

void draw_slot(const ImRect& box, size_t number, std::optional<Colour> fill) {
    // An outline that the digits touch must be faint, or it would be read as a part of them.
    const bool cramped = box.GetWidth() < label_width("00") + 4 * hairline();
    if (!fill && cramped)
        ImGui::GetWindowDrawList()->AddRect(box.Min, box.Max, theme().border, em(0.15), ImDrawFlags_None, hairline());
    else
        draw_cell(fill ? picture::CellStyle{.fill = *fill} : picture::CellStyle{Mark::Idle, theme().muted}, box);
    label(box, std::to_string(number), fill ? picture::ink_on(*fill) : theme().muted);
}

// The lanes in a row, each joined to the point that `target` gives it in the row that is returned.
ImRect draw_call_columns_to(const RequestSample& request, auto colour_of, auto target) {
    const ImRect lanes = strip(em(1.2));
    strip(em(2.4));
    const ImRect below = strip(em(1.2));
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
        const ImRect box = slot(lanes, lane, kWarpSize);
        const bool active = (request.lanes >> lane & 1) != 0;
        draw_slot(box, lane, active ? std::optional(colour_of(request.offset[lane])) : std::nullopt);
        if (active)
            ImGui::GetWindowDrawList()->AddLine({box.GetCenter().x, box.Max.y},
                                                {target(below, request.offset[lane]), below.Min.y - hairline()},
                                                colour_of(request.offset[lane]), hairline());
    }
    return below;
}

}  // namespace

void draw_lanes(const Shape& shape, const replay::Step& step, float height) {
    const ImRect row = strip(height);
    help(tr("The lanes of the warp. Filled ones run this line; the others wait, or have ended."));
    for (uint32_t lane = 0;
         lane < std::min(shape.block_threads() - step.first_thread % shape.block_threads(), kWarpSize); ++lane)
        draw_slot(slot(row, lane, kWarpSize), lane,
                  (step.lanes >> lane & 1) != 0 ? std::optional(theme().accent) : std::nullopt);
}

void draw_sectors(const RequestSample& request) {
    std::set<uint32_t> sectors;
    for (const uint32_t offset : request.offset) sectors.insert(offset / kSectorBytes);
    const auto place = [&](uint32_t offset) {
        return static_cast<size_t>(std::distance(sectors.begin(), sectors.find(offset / kSectorBytes)));
    };
    const auto colour_of = [&](uint32_t offset) {
        return theme().categories[place(offset) % theme().categories.size()];
    };
    const auto bytes_at = [&](const ImRect& row, uint32_t offset) {
        const ImRect sector = slot(row, place(offset), std::max<size_t>(sectors.size(), 4));
        const auto edge = [&](uint32_t byte) {
            return ImLerp(sector.Min.x, sector.Max.x, static_cast<float>(byte) / kSectorBytes);
        };
        return ImRect(edge(offset % kSectorBytes), row.Min.y, edge(offset % kSectorBytes + request.size), row.Max.y);
    };
    const ImRect row = draw_call_columns_to(
        request, colour_of, [&](const ImRect& r, uint32_t offset) { return bytes_at(r, offset).GetCenter().x; });
    const ImRect numbers = strip(em(0.6));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const uint32_t sector : sectors) {
        const size_t at = place(sector * kSectorBytes), count = std::max<size_t>(sectors.size(), 4);
        draw_cell({Mark::Never}, slot(row, at, count));
        label(slot(numbers, at, count), count <= 8 ? tr("sector {}", sector) : std::to_string(sector), theme().muted);
    }
    for (const uint32_t offset : request.offset)
        list.AddRectFilled(bytes_at(row, offset).Min, bytes_at(row, offset).Max, colour_of(offset));
}

void draw_banks(const RequestSample& request) {
    const auto bank_of = [](uint32_t offset) { return offset / kWordBytes % kBanks; };
    std::array<std::set<uint32_t>, kBanks> words;
    for (const uint32_t offset : request.offset)
        for (uint32_t byte = offset; byte < offset + request.size; byte += kWordBytes)
            words[bank_of(byte)].insert(byte / kWordBytes);
    const auto colour_of = [&](uint32_t offset) {
        return request.cost != 0 && words[bank_of(offset)].size() > 1 ? theme().problem : theme().accent;
    };
    const ImRect row = draw_call_columns_to(request, colour_of, [&](const ImRect& r, uint32_t offset) {
        return slot(r, bank_of(offset), kBanks).GetCenter().x;
    });
    const ImRect counts = strip(em(0.6));
    for (uint32_t bank = 0; bank < kBanks; ++bank) {
        draw_slot(slot(row, bank, kBanks), bank,
                  words[bank].empty() ? std::nullopt : std::optional(colour_of(bank * kWordBytes)));
        if (words[bank].size() <= 1) continue;
        // A count may spread under neighbours that have none.
        const std::string count = "×" + std::to_string(words[bank].size());
        ImRect under = slot(counts, bank, kBanks);
        if (words[(bank + 1) % kBanks].size() <= 1 && words[(bank + kBanks - 1) % kBanks].size() <= 1)
            under.Expand({std::max(label_width(count) - under.GetWidth(), 0.0F) / 2, 0});
        under.TranslateX(std::clamp(0.0F, counts.Min.x - under.Min.x, counts.Max.x - under.Max.x));
        label(under, count, colour_of(bank * kWordBytes));
    }
}

}  // namespace wb::ui
