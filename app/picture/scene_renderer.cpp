#include "picture/scene_renderer.hpp"

#include <array>
#include <bit>

#include "picture/label_painter.hpp"
#include "picture/raster.hpp"

namespace wb::picture {
namespace {

Colour ink_for(const CellStyle& style, const Theme& theme) {
    if (style.mark == Mark::Stray) return theme.problem;
    return style.mark == Mark::Untouched || style.mark == Mark::Idle || style.mark == Mark::Never ? theme.muted
                                                                                                  : ink_on(style.fill);
}

// The rows of a wrapped array begin with an index. Those of a 2D array are only counted.
std::string row_number(const Section& section, uint64_t row) {
    return section.row_step == 1 ? std::to_string(row) : fmt::format("[{}]", row * section.row_step);
}

// Calls `write(number, position)` for every 1, 2, 4... cells, so that the numbers keep `apart` pixels from each other.
void count_along(const Ruler& ruler, double from, double to, double apart, auto&& write) {
    const Ruler::Range range = ruler.cells_between(0, from, to);
    const uint64_t step = std::bit_ceil(static_cast<uint64_t>(std::ceil(apart / ruler.cell)));
    for (uint64_t i = (range.first + step - 1) / step * step; i < range.last; i += step)
        write(i, ruler.at(0, static_cast<double>(i) + 0.5));
}

}  // namespace

std::vector<Projection> project(const Scene& scene, Point origin, Point cell, double em, const Box& visible) {
    std::vector<Projection> all;
    all.reserve(scene.sections.size());
    for (const Section& section : scene.sections)
        all.emplace_back(section, origin, Point{cell.x * section.scale, cell.y * section.scale}, em, visible);
    return all;
}

void SceneRenderer::draw(const Scene& scene, const std::vector<Projection>& projections,
                         const view::Highlight& highlight,
                         const std::function<void(const Projection&)>& draw_as_image) {
    for (const Link& link : scene.links) draw_link(link, projections);
    for (const Projection& p : projections) {
        p.needs_image() ? draw_as_image(p) : cells(p);
        decorations(p);
        for (const Outline& each : p.section.outlines) outline(p, each.cells, each.colour, each.is_bold);
        draw_highlight(p, highlight, scene.of_threads);
    }
}

void SceneRenderer::hatch(const Box& box) {
    const double step = std::max(em(0.36), box.height / 6);
    hatching_.clear();
    for (int i = 0; (i + 0.5) * step < box.width + box.height; ++i) {
        const double along = (i + 0.5) * step;
        hatching_.push_back({box.x + std::min(along, box.width), box.y + std::max(along - box.width, 0.0)});
        hatching_.push_back({box.x + std::max(along - box.height, 0.0), box.y + std::min(along, box.height)});
    }
    surface_.lines(hatching_, faded(theme_.hatch, 0.6), surface_.hairline());
}

void SceneRenderer::split(const CellStyle& style, const Box& box, double rounding) {
    surface_.fill(box, rounding, style.fill);
    // The two halves may have one colour, and a line between them would cross the labels of a cell that has room for
    // any.
    const bool labelled = box.height >= em(0.9);
    surface_.fill_half(
        box, rounding,
        labelled && style.earlier == style.fill ? mix(style.fill, ink_on(style.fill), 0.2) : style.earlier);
    if (labelled) return;
    const Box in = box.inset(0.3 * rounding);
    const auto at = [&](double part) { return Point{in.right() - in.width * part, in.y + in.height * part}; };
    surface_.lines(std::array{at(0), at(0.28), at(0.72), at(1)}, ink_on(style.fill), surface_.hairline());
}

void SceneRenderer::draw_cell(const CellStyle& style, const Box& box) {
    const double least = std::min(box.width, box.height), thin = surface_.hairline();
    if (least < em(0.3)) return surface_.fill(box, 0, solid_colour(style, theme_));
    const bool is_small = least < em(0.7);
    const double rounding = is_small ? 0 : std::min(least * 0.16, em(0.4));
    switch (style.mark) {
        case Mark::Plain:
        case Mark::Lit:
        case Mark::Wrong:
            surface_.fill(box, rounding, style.fill);
            break;
        case Mark::Untouched:
            return surface_.fill(box, rounding, theme_.control);
        case Mark::Idle:
            return surface_.outline(box.inset(thin / 2), rounding, mix(theme_.hatch, style.fill, 0.4), thin, 0);
        case Mark::Several:
            split(style, box, rounding);
            break;
        case Mark::Never:
            surface_.fill(box, rounding, theme_.unwritten);
            hatch(box.inset(1.5));
            break;
        case Mark::Stray:
            surface_.fill(box, rounding, theme_.problem_fill);
            return surface_.outline(box.inset(thin / 2), rounding, theme_.problem, is_small ? thin : 1.4 * thin,
                                    is_small ? 0 : em(0.27));
    }
    if (style.differs) mark_difference(box);
}

void SceneRenderer::cells(const Projection& p) {
    const Painter& painter = *p.section.painter;
    const double least = std::min(p.x.cell, p.y.cell);
    const double gap = surface_.hairline() * (least < em(0.25)  ? 0
                                              : least < em(1.1) ? 1
                                                                : 2),
                 lead = std::floor(gap / 2);
    const LabelPainter label_painter(surface_, {p.x.cell - gap, p.y.cell - gap}, painter.widest_label());
    p.for_items(p.view, [&](uint64_t item, TilePosition spot) {
        const Box whole = p.box(spot), box{whole.x + lead, whole.y + lead, whole.width - gap, whole.height - gap};
        const CellStyle shown = painter.style(item);
        draw_cell(shown, box);
        if (label_painter.fits()) label_painter.draw(painter.labels(item), shown.times, box, ink_for(shown, theme_));
    });
}

void SceneRenderer::border(const Projection& p, uint64_t item, const std::function<bool(uint64_t)>& same, Colour colour,
                           double thickness) {
    const TilePosition s = p.section.tiling.spot(item);
    const Box box = p.box(s);
    if (!box.meets(p.view)) return;
    const double back = std::ceil(thickness / 2);
    const auto edge = [&](uint32_t x, uint32_t y, const Box& line) {
        const auto neighbour = p.section.tiling.item({s.tile_x, s.tile_y, x, y});
        if (!neighbour || !same(*neighbour))
            surface_.fill({line.x - back, line.y - back, line.width + thickness, line.height + thickness}, 0, colour);
    };
    edge(s.x, s.y - 1, {box.x, box.y, box.width, 0});
    edge(s.x, s.y + 1, {box.x, box.bottom(), box.width, 0});
    edge(s.x - 1, s.y, {box.x, box.y, 0, box.height});
    edge(s.x + 1, s.y, {box.right(), box.y, 0, box.height});
}

void SceneRenderer::ring(Point centre, Colour colour) {
    const Box box = Box{centre.x, centre.y}.inset(-em(0.55));
    surface_.outline(box, em(0.55), theme_.background, 5 * surface_.hairline(), 0);
    surface_.outline(box, em(0.55), colour, 2 * surface_.hairline(), 0);
}

double SceneRenderer::width_of_row_numbers(const Section& section) const {
    const uint32_t rows = section.tiling.rows();
    return section.row_step == 0 || rows == 1 ? 0 : surface_.measure(small(), row_number(section, rows - 1));
}

// In a single row, the number of a column is an index.
void SceneRenderer::numbers(const Projection& p) {
    const bool one_row = p.y.cells == 1;
    const auto heading = [&](uint64_t column) {
        return one_row ? fmt::format("[{}]", p.section.first_number + column) : std::to_string(column);
    };
    count_along(p.x, p.view.x, p.view.right(), surface_.measure(small(), heading(p.x.cells)) + em(0.5),
                [&](uint64_t column, double at) {
                    surface_.write(p.point(at, p.y.origin - em(0.55)), Anchor::Middle, small(), theme_.muted,
                                   heading(column));
                });
    if (one_row) return;
    count_along(p.y, p.view.y, p.view.bottom(), small().height, [&](uint64_t row, double at) {
        surface_.write(p.point(p.x.origin - em(0.35), at), Anchor::End, small(), theme_.muted,
                       row_number(p.section, row));
    });
}

// A caption that is too wide for its tile keeps only its last word, which is the number.
void SceneRenderer::tiles(const Projection& p) {
    const Section& section = p.section;
    const bool alone = section.tiling.tiles == 1;
    const double gap = p.y.pitch - p.y.cells * p.y.cell, thin = surface_.hairline();
    const double frame = !section.framed ? 0 : alone ? em(0.2) : std::min(em(0.2), std::floor(gap / 3));
    const auto fits = [&](const std::string& text) {
        return alone || surface_.measure(small(), text) <= p.x.pitch - em(0.6);
    };
    const auto last_word = [](const std::string& text) { return text.substr(text.rfind(' ') + 1); };
    const std::string widest = section.painter->tile_caption(section.tiling.tiles - 1);
    const bool whole = fits(widest),
               captioned = section.captioned && (alone || gap >= small().height) && fits(last_word(widest));
    p.for_tiles(p.view.inset(-em(2)), [&](uint32_t tile) {
        const Box box = p.tile_box(tile).inset(-frame);
        if (frame >= 2) surface_.outline(box.inset(thin / 2), frame, theme_.hatch, thin, 0);
        if (!captioned) return;
        const std::string caption = section.painter->tile_caption(tile);
        surface_.write({box.x, box.y - small().height / 2 - thin}, Anchor::Start, small(), theme_.muted,
                       whole ? caption : last_word(caption));
    });
}

void SceneRenderer::decorations(const Projection& p) {
    const Section& section = p.section;
    const double above = kCaptionEms + (section.row_step != 0 || section.captioned ? kNumbersEms : 0);
    if (!section.caption.empty())
        surface_.write(p.point(p.x.origin, p.y.origin - em(above - 0.75)), Anchor::Start, small(Face::Bold),
                       section.is_problem ? theme_.problem : theme_.muted, section.caption);
    if (section.row_step != 0) numbers(p);
    if (!section.label.empty())
        surface_.write(p.point(p.x.origin - section.left.ems * em(1), p.y.at(0, 0.5)), Anchor::Start, small(Face::Mono),
                       theme_.muted, section.label);
    if (section.group != 0 && p.y.cell >= em(0.3)) {
        const auto group_of = [&](uint64_t item) { return item % section.tiling.per_tile / section.group; };
        const double thickness = surface_.hairline() * (p.y.cell >= em(1.1) ? 2 : 1);
        p.for_items(p.view, [&](uint64_t item, TilePosition) {
            border(p, item, [&](uint64_t other) { return group_of(other) == group_of(item); }, theme_.text, thickness);
        });
    }
    if (std::min(p.x.pitch, p.y.pitch) >= em(0.8)) tiles(p);
}

}  // namespace wb::picture
