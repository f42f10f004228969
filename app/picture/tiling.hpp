// Where numbered items lie: in rows within equal tiles, and the tiles in rows with gaps between them.
// A wrapped buffer is one tile, a volume has one for each slice, and a launch has one for each block.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wb::picture {

// Cells grow as the learner zooms in, and text does not.
struct Length {
    double cells = 0, ems = 0;

    Length operator+(Length other) const { return {cells + other.cells, ems + other.ems}; }
    Length operator*(double factor) const { return {cells * factor, ems * factor}; }
};

struct TilePosition {
    uint32_t tile_x = 0, tile_y = 0;
    uint32_t x = 0, y = 0;  // within the tile
};

struct Tiling {
    uint32_t tiles = 1;
    uint32_t per_tile = 0;
    uint32_t columns = 1;  // of a tile
    uint32_t across = 1;   // tiles in a row
    Length gap_x, gap_y;

    uint64_t count() const { return uint64_t{tiles} * per_tile; }
    uint32_t rows() const { return (per_tile + columns - 1) / columns; }
    uint32_t down() const { return (tiles + across - 1) / across; }
    Length pitch_x() const { return Length{static_cast<double>(columns)} + gap_x; }
    Length pitch_y() const { return Length{static_cast<double>(rows())} + gap_y; }
    Length width() const { return pitch_x() * across + gap_x * -1; }
    Length height() const { return pitch_y() * down() + gap_y * -1; }
    // Whether the whole is a plain lattice of cells, and so can be drawn as an image.
    bool is_lattice() const { return gap_x.ems == 0 && gap_y.ems == 0; }

    TilePosition spot(uint64_t item) const {
        const auto tile = static_cast<uint32_t>(item / per_tile), local = static_cast<uint32_t>(item % per_tile);
        return {tile % across, tile / across, local % columns, local / columns};
    }
    std::optional<uint64_t> item(TilePosition at) const {
        const uint64_t tile = uint64_t{at.tile_y} * across + at.tile_x, local = uint64_t{at.y} * columns + at.x;
        if (at.x >= columns || at.tile_x >= across || local >= per_tile || tile >= tiles) return std::nullopt;
        return tile * per_tile + local;
    }

    // Few tiles are set apart with room for captions; many, by whole cells.
    void space_out() {
        constexpr uint64_t kFewTiles = 64, kFewItems = 8192;
        const bool few = tiles <= kFewTiles && count() <= kFewItems;
        const uint32_t cells = 1 + std::min(columns, rows()) / 16;
        gap_x = tiles == 1 ? Length{} : few ? Length{0, 0.7} : Length{static_cast<double>(cells)};
        gap_y = tiles == 1 ? Length{} : few ? Length{0, 0.7} : Length{static_cast<double>(cells)};
    }
};

}  // namespace wb::picture
