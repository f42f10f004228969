#include "picture/warp_painter.hpp"

#include <array>
#include <set>

#include "text/text.hpp"

namespace wb::picture {
namespace {

constexpr uint32_t kSectorBytes = 32, kBanks = 32, kWordBytes = 4;
constexpr double kSlotEms = 1.2;

}  // namespace

Box WarpPainter::memory_row(const Box& box) const {
    return {box.x, box.y + surface_.em(4.35), box.width, surface_.em(kSlotEms)};
}

Box WarpPainter::label_row(const Box& box) const {
    return {box.x, box.y + surface_.em(5.95), box.width, surface_.em(0.6)};
}

Box WarpPainter::slot(const Box& row, size_t index, size_t count) const {
    const auto edge = [&](size_t i) {
        return std::round(row.x + row.width * static_cast<double>(i) / static_cast<double>(count));
    };
    return Box::between({edge(index), row.y}, {edge(index + 1) - 2 * surface_.hairline(), row.bottom()});
}

TextStyle WarpPainter::label_style(const Box& row) const {
    return {Face::Mono, surface_.em(row.width >= surface_.em(1.6 * kWarpSize) ? 0.92 : 0.72)};
}

void WarpPainter::label(const Box& box, TextStyle type, const std::string& text, Colour ink) {
    if (surface_.measure(type, text) <= box.width + surface_.hairline())
        surface_.write(box.centre(), Anchor::Middle, type, ink, text);
}

// There are as many banks as lanes.
void WarpPainter::draw_slot(const Box& row, uint32_t number, std::optional<Colour> fill) {
    const Box box = slot(row, number, kWarpSize);
    const double thin = surface_.hairline();
    // An outline that the digits touch must be faint, or it would be read as a part of them.
    if (!fill && box.width < surface_.measure(label_style(row), "00") + 4 * thin)
        surface_.outline(box.inset(thin / 2), surface_.em(0.15), theme_.border, thin, 0);
    else
        cells_.draw_cell(fill ? CellStyle{.fill = *fill} : CellStyle{Mark::Idle, theme_.muted}, box);
    label(box, label_style(row), std::to_string(number), fill ? ink_on(*fill) : theme_.muted);
}

void WarpPainter::draw_requesting_lanes(const Box& box, const RequestSample& request,
                                        const std::function<Target(uint32_t)>& target_of) {
    const Box row{box.x, box.y, box.width, surface_.em(kSlotEms)};
    const double thin = surface_.hairline();
    for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
        if ((request.lanes >> lane & 1) == 0) {
            draw_slot(row, lane, std::nullopt);
            continue;
        }
        const Target target = target_of(request.offset[lane]);
        draw_slot(row, lane, target.colour);
        surface_.lines(std::array{Point{slot(row, lane, kWarpSize).centre().x, row.bottom()},
                                  Point{target.x, memory_row(box).y - thin}},
                       target.colour, thin);
    }
}

void WarpPainter::draw_lanes(const Box& box, const Shape& shape, const replay::Step& step) {
    const uint32_t lanes = std::min(shape.block_threads() - step.first_thread % shape.block_threads(), kWarpSize);
    for (uint32_t lane = 0; lane < lanes; ++lane)
        draw_slot(box, lane, (step.lanes >> lane & 1) != 0 ? std::optional(theme_.accent) : std::nullopt);
}

void WarpPainter::draw_sectors(const Box& box, const RequestSample& request) {
    std::set<uint32_t> sectors;
    for (const uint32_t offset : request.offset) sectors.insert(offset / kSectorBytes);
    const size_t count = std::max<size_t>(sectors.size(), 4);
    const auto place = [&](uint32_t offset) {
        return static_cast<size_t>(std::distance(sectors.begin(), sectors.find(offset / kSectorBytes)));
    };
    const auto colour_of = [&](uint32_t offset) { return theme_.categories[place(offset) % theme_.categories.size()]; };
    const auto bytes_at = [&](uint32_t offset) {
        const Box sector = slot(memory_row(box), place(offset), count);
        const double byte = sector.width / kSectorBytes;
        return Box{sector.x + byte * (offset % kSectorBytes), sector.y, byte * request.size, sector.height};
    };
    draw_requesting_lanes(box, request,
                          [&](uint32_t offset) { return Target{bytes_at(offset).centre().x, colour_of(offset)}; });
    for (const uint32_t sector : sectors) {
        const size_t at = place(sector * kSectorBytes);
        cells_.draw_cell({Mark::Never}, slot(memory_row(box), at, count));
        label(slot(label_row(box), at, count), label_style(box),
              count <= 8 ? tr("sector {}", sector) : std::to_string(sector), theme_.muted);
    }
    for (const uint32_t offset : request.offset) surface_.fill(bytes_at(offset), 0, colour_of(offset));
}

void WarpPainter::draw_banks(const Box& box, const RequestSample& request) {
    const auto bank_of = [](uint32_t offset) { return offset / kWordBytes % kBanks; };
    std::array<std::set<uint32_t>, kBanks> words;
    for (const uint32_t offset : request.offset)
        for (uint32_t byte = offset; byte < offset + request.size; byte += kWordBytes)
            words[bank_of(byte)].insert(byte / kWordBytes);
    const auto colour_of = [&](uint32_t bank) {
        return request.cost != 0 && words[bank].size() > 1 ? theme_.problem : theme_.accent;
    };
    draw_requesting_lanes(box, request, [&](uint32_t offset) {
        return Target{slot(memory_row(box), bank_of(offset), kBanks).centre().x, colour_of(bank_of(offset))};
    });
    for (uint32_t bank = 0; bank < kBanks; ++bank) {
        draw_slot(memory_row(box), bank, words[bank].empty() ? std::nullopt : std::optional(colour_of(bank)));
        if (words[bank].size() <= 1) continue;
        // A count may spread under neighbours that have none.
        const std::string count = "×" + std::to_string(words[bank].size());
        Box under = slot(label_row(box), bank, kBanks);
        if (words[(bank + 1) % kBanks].size() <= 1 && words[(bank + kBanks - 1) % kBanks].size() <= 1) {
            const double width = std::max(surface_.measure(label_style(box), count), under.width);
            under.x = std::max(box.x, std::min(under.centre().x - width / 2, box.right() - width));
            under.width = width;
        }
        label(under, label_style(box), count, colour_of(bank));
    }
}

}  // namespace wb::picture
