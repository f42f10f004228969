// Between a section's items and a surface. Positions are doubles, since a zoomed picture is millions of pixels wide.
#pragma once

#include <cmath>

#include "picture/scene.hpp"
#include "picture/surface.hpp"

namespace wb::picture {

// Whole pixels make small cells even, wherever that costs little room.
inline double evened(double pixels) { return std::floor(pixels) > pixels * 0.88 ? std::floor(pixels) : pixels; }

// Along one axis.
struct Ruler {
    double origin = 0, cell = 1, pitch = 1;  // in pixels
    uint32_t cells = 1, tiles = 1;

    struct Range {
        uint32_t first = 0, last = 0;  // exclusive
    };

    double at(uint32_t tile, double within) const { return origin + tile * pitch + within * cell; }
    Range tiles_between(double from, double to) const { return cut(from - origin, to - origin, pitch, tiles); }
    Range cells_between(uint32_t tile, double from, double to) const {
        return cut(from - at(tile, 0), to - at(tile, 0), cell, cells);
    }

private:
    static Range cut(double from, double to, double step, double count) {
        return {static_cast<uint32_t>(std::clamp(std::floor(from / step), 0.0, count)),
                static_cast<uint32_t>(std::clamp(std::floor(to / step) + 1, 0.0, count))};
    }
};

class Projection {
public:
    // `origin` is the scene's corner. `cell` and `em` are sizes in pixels.
    Projection(const Section& shown, Point origin, Point cell, double em, const Box& visible)
        : section(shown), view(visible), em_(em) {
        const Tiling& tiling = section.tiling;
        const auto pixels = [em](Length length, double size) { return length.cells * size + length.ems * em; };
        x = {origin.x + pixels(section.left, cell.x), cell.x, pixels(tiling.pitch_x(), cell.x), tiling.columns,
             tiling.across};
        y = {origin.y + pixels(section.top, cell.y), cell.y, pixels(tiling.pitch_y(), cell.y), tiling.rows(),
             tiling.down()};
    }

    bool needs_image() const { return y.cell < (section.seamless ? 2 : 0.4) * em_ && section.tiling.is_lattice(); }
    // The image's level of detail. A texel is never smaller than a pixel, so none is skipped.
    uint32_t level() const {
        return static_cast<uint32_t>(std::max(0.0, std::ceil(-std::log2(std::min(x.cell, y.cell)))));
    }

    // On a whole pixel. Far corners are pulled in to just outside the view, where floats are still exact.
    Point point(double px, double py) const {
        constexpr double kReach = 4096;
        return {std::round(std::clamp(px, view.x - kReach, view.right() + kReach)),
                std::round(std::clamp(py, view.y - kReach, view.bottom() + kReach))};
    }
    // For an image that covers `whole`: the box to draw it in, and the part of it, from 0 to 1, that belongs there.
    // Pulling in a far corner would otherwise squeeze the image.
    std::pair<Box, Box> crop(const Box& whole) const {
        const Point from = point(whole.x, whole.y), to = point(whole.right(), whole.bottom());
        const auto part = [&](Point at) {
            return Point{std::clamp((at.x - whole.x) / whole.width, 0.0, 1.0),
                         std::clamp((at.y - whole.y) / whole.height, 0.0, 1.0)};
        };
        return {Box::between(from, to), Box::between(part(from), part(to))};
    }

    Box box(TilePosition s) const {
        return Box::between(point(x.at(s.tile_x, s.x), y.at(s.tile_y, s.y)),
                            point(x.at(s.tile_x, s.x + 1), y.at(s.tile_y, s.y + 1)));
    }
    Box box(uint64_t item) const { return box(section.tiling.spot(item)); }
    Box tile_box(uint32_t tile) const {
        const uint32_t across = tile % x.tiles, down = tile / x.tiles;
        return Box::between(point(x.at(across, 0), y.at(down, 0)), point(x.at(across, x.cells), y.at(down, y.cells)));
    }

    // Calls `visit(tile)` for each tile that meets `area`.
    void for_tiles(const Box& area, auto&& visit) const {
        const Ruler::Range columns = x.tiles_between(area.x, area.right()),
                           rows = y.tiles_between(area.y, area.bottom());
        for (uint32_t down = rows.first; down < rows.last; ++down)
            for (uint32_t across = columns.first; across < columns.last; ++across)
                if (const uint32_t tile = down * x.tiles + across; tile < section.tiling.tiles) visit(tile);
    }

    // Calls `visit(item, spot)` for each item that meets `area`.
    void for_items(const Box& area, auto&& visit) const {
        for_tiles(area, [&](uint32_t tile) {
            TilePosition s{tile % x.tiles, tile / x.tiles};
            const Ruler::Range columns = x.cells_between(s.tile_x, area.x, area.right()),
                               rows = y.cells_between(s.tile_y, area.y, area.bottom());
            for (s.y = rows.first; s.y < rows.last; ++s.y)
                for (s.x = columns.first; s.x < columns.last; ++s.x)
                    if (const auto item = section.tiling.item(s)) visit(*item, s);
        });
    }

    const Section& section;
    Box view;
    Ruler x, y;

private:
    double em_;
};

}  // namespace wb::picture
