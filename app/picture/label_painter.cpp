#include "picture/label_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wb::picture {
namespace {

constexpr std::array kHeights = {2.2, 1.5, 1.15, 0.95, 0.8, 0.68};  // in ems

}  // namespace

LabelPainter::LabelPainter(Surface& surface, Point cell, std::string_view widest)
    : surface_(surface),
      cell_(cell),
      advance_(surface.measure({Face::Mono, surface.em(0.92)}, "0") / surface.em(0.92)),
      main_(largest_for(widest, std::max(cell.y * 0.45, std::min(cell.y, surface.em(0.92))))),
      small_(std::max(surface.em(kHeights.back()), std::round(main_ * 0.68))) {}

double LabelPainter::width(std::string_view text, double height) const {
    const auto characters = std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
    return static_cast<double>(characters) * advance_ * height;
}

double LabelPainter::largest_for(std::string_view text, double most) const {
    for (const double ems : kHeights)
        if (const double height = surface_.em(ems);
            height <= most && width(text, height) <= cell_.x - surface_.em(text.starts_with('[') ? 0 : 0.15))
            return height;
    return 0;
}

void LabelPainter::draw(const Labels& labels, uint32_t times, const Box& box, Colour ink) const {
    const auto write = [&](Point at, Anchor anchor, double height, Colour colour, std::string_view text) {
        if (height > 0 && !text.empty()) surface_.write(at, anchor, {Face::Mono, height}, colour, text);
    };
    const auto has_room = [&](const std::string& text) { return width(text, small_) <= cell_.x - surface_.em(0.2); };
    const std::string both = labels.index + (labels.index.empty() || labels.detail.empty() ? "" : " ") + labels.detail;
    const std::string& detail = has_room(both) ? both : labels.detail;
    const bool two_lines = cell_.y >= main_ + small_ + surface_.em(0.25) && !detail.empty() && has_room(detail);
    const Point centre = box.centre();
    const double top = centre.y - (main_ + (two_lines ? small_ * 0.9 : 0)) / 2;
    const double height = width(labels.main, main_) <= cell_.x ? main_ : largest_for(labels.main, main_);
    // The count stands in the corner, and the label moves aside for it if it has to.
    const std::string count = times == 0 ? "" : "×" + std::to_string(times);
    const double inset = surface_.em(cell_.y >= surface_.em(1.8) ? 0.16 : 0.08), half = width(labels.main, height) / 2;
    const bool above = times == 0 || top - box.y >= small_ * 0.75;
    const double aside = above ? centre.x : std::min(centre.x, box.right() - inset - width(count, small_) - half);
    const bool counts = above || aside - half >= box.x + surface_.hairline();
    write({counts ? aside : centre.x, top + main_ / 2}, Anchor::Middle, height, ink, labels.main);
    if (two_lines) write({centre.x, top + main_ * 0.92 + small_ / 2}, Anchor::Middle, small_, faded(ink, 0.8), detail);
    if (counts)
        write({box.right() - inset, box.y + small_ / 2 + inset - surface_.em(0.08)}, Anchor::End, small_, ink, count);
}

}  // namespace wb::picture
