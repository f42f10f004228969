// A section as an image, in square patches, for when cells are too small to draw one by one.
// At level L a texel stands for 2^L by 2^L cells and shows the worst of them, so that no bad cell is averaged away.
#pragma once

#include "picture/scene.hpp"

namespace wb::picture {

inline constexpr uint32_t kPatchTexels = 256;

struct PatchKey {
    uint32_t level = 0, x = 0, y = 0;
    auto operator<=>(const PatchKey&) const = default;
};

struct Patch {
    std::vector<Colour> texels;    // row by row
    std::vector<uint64_t> lonely;  // bad items with so few others near that they need a ring to be noticed
};

// The section's tiling must be a lattice.
Patch rasterise(const Section& section, PatchKey key, const Theme& theme);

// The one colour that stands for a cell when there is no room for its mark.
Colour solid_colour(const CellStyle& style, const Theme& theme);

}  // namespace wb::picture
