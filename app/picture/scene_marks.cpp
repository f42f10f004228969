// The half of SceneRenderer that draws over the cells: outlines, links and what is pointed at.
#include "picture/scene_renderer.hpp"

namespace wb::picture {

void SceneRenderer::outline(const Projection& p, const std::vector<int64_t>& numbers, Colour colour, bool is_bold) {
    constexpr size_t kMaxRings = 64;
    const Painter& painter = *p.section.painter;
    if (is_bold && p.y.cell < em(0.25) && numbers.size() <= kMaxRings) {
        // Neighbours share a ring.
        std::vector<Point> ringed;
        for (const int64_t number : numbers) {
            const auto item = painter.item(number);
            if (!item) continue;
            const Point centre = p.box(*item).centre();
            if (std::ranges::any_of(
                    ringed, [&](Point other) { return std::hypot(other.x - centre.x, other.y - centre.y) < em(1); }))
                continue;
            ring(ringed.emplace_back(centre), colour);
        }
        return;
    }
    const double thin = surface_.hairline(), thickness = thin * (!is_bold || p.y.cell < em(0.4) ? 1
                                                                 : p.y.cell < em(1)             ? 2
                                                                                                : 3);
    // An item may stand for several cells, as a pixel does.
    std::set<uint64_t> items;
    for (const int64_t number : numbers)
        if (const auto item = painter.item(number)) items.insert(items.end(), *item);
    const auto same = [&](uint64_t other) { return items.contains(other); };
    for (const bool shadow : {true, false})
        for (const uint64_t item : items)
            border(p, item, same, shadow ? theme_.background : colour, thickness + (shadow ? 2 * thin : 0));
}

void SceneRenderer::draw_highlight(const Projection& p, const view::Highlight& highlight, bool of_threads) {
    if (of_threads && highlight.block)
        surface_.outline(p.tile_box(*highlight.block).inset(-em(0.2)), em(0.2), theme_.text, 1.5 * surface_.hairline(),
                         0);
    if (of_threads) return outline(p, highlight.threads, theme_.text, true);
    if (!highlight.memory.empty() && highlight.memory != p.section.memory) return;
    outline(p, highlight.block_cells, theme_.text, false);
    outline(p, highlight.cells, theme_.text, true);
}

void SceneRenderer::draw_link(const Link& link, const std::vector<Projection>& projections) {
    constexpr int kPieces = 12;
    // The end's place, and the way that the curve leaves it.
    const auto place = [&](const Link::End& end) -> std::pair<Point, Point> {
        const Projection& p = projections[end.section];
        const TilePosition spot = p.section.tiling.spot(end.item);
        const Point centre{p.x.at(spot.tile_x, spot.x + 0.5), p.y.at(spot.tile_y, spot.y + 0.5)};
        switch (end.side) {
            case Link::Side::Top:
                return {{centre.x, centre.y - p.y.cell / 2}, {0, -1}};
            case Link::Side::Bottom:
                return {{centre.x, centre.y + p.y.cell / 2}, {0, 1}};
            case Link::Side::Left:
                return {{p.x.origin - width_of_row_numbers(p.section) - em(0.5), centre.y}, {-1, 0}};
            default:
                return {{p.x.at(p.x.tiles - 1, p.x.cells) + em(0.3), centre.y}, {1, 0}};
        }
    };
    const auto [from, out] = place(link.from);
    const auto [to, in] = place(link.to);
    const Box bounds = Box::between({std::min(from.x, to.x), std::min(from.y, to.y)},
                                    {std::max(from.x, to.x), std::max(from.y, to.y)});
    if (!bounds.inset(-em(2)).meets(projections.front().view)) return;
    const double reach = link.from.side == link.to.side ? em(1.6) : 0.55 * (out.x != 0 ? bounds.width : bounds.height);
    std::vector<Point> ends = {from};
    for (int i = 1; i <= kPieces; ++i) {
        const double t = static_cast<double>(i) / kPieces, s = 1 - t;
        const auto along = [&](double start, double leaving, double end, double arriving) {
            return start * s * s * (s + 3 * t) + end * t * t * (t + 3 * s) +
                   3 * s * t * reach * (leaving * s + arriving * t);
        };
        ends.insert(ends.end(), i == kPieces ? 1 : 2,
                    {along(from.x, out.x, to.x, in.x), along(from.y, out.y, to.y, in.y)});
    }
    const bool is_fine = out.x == 0 && projections[link.to.section].x.cell < em(0.8);
    surface_.lines(ends, link.colour, surface_.hairline() * (is_fine ? 1 : out.x == 0 ? 1.5 : 2));
}

// A corner is cut off too, so that the mark is more than a colour.
void SceneRenderer::mark_difference(const Box& box) {
    const double side = std::min({box.width * 0.5, box.height * 0.5, em(0.7)}), thin = surface_.hairline();
    surface_.fill_half({box.x, box.y, side + 2 * thin, side + 2 * thin}, 0, theme_.background);
    surface_.fill_half({box.x, box.y, side, side}, 0, theme_.problem);
    surface_.outline(box.inset(thin), em(0.15), theme_.problem, 2 * thin, 0);
}

}  // namespace wb::picture
