#include "export/section_image.hpp"

#include <algorithm>
#include <cmath>

#include "picture/raster.hpp"
#include "picture/scene_renderer.hpp"

namespace wb::exporting {

// The patches are joined first, since a viewer that scales an SVG would show the seams between them.
void draw_as_image(ExportSurface& surface, const picture::Projection& p, const picture::Theme& theme) {
    constexpr uint32_t kSide = picture::kPatchTexels;
    const double cells_each = std::ldexp(1, static_cast<int>(p.level()));
    const auto texels = [&](picture::Length length) {
        return static_cast<uint32_t>(std::ceil(length.cells / cells_each));
    };
    const uint32_t width = texels(p.section.tiling.width()), height = texels(p.section.tiling.height());
    Image image{static_cast<int>(width), static_cast<int>(height), std::vector<Colour>(size_t{width} * height)};
    std::vector<uint64_t> lonely;
    for (uint32_t top = 0; top < height; top += kSide)
        for (uint32_t left = 0; left < width; left += kSide) {
            const picture::Patch patch = picture::rasterise(p.section, {p.level(), left / kSide, top / kSide}, theme);
            for (size_t y = top; y < std::min(top + kSide, height); ++y)
                std::copy_n(&patch.texels[(y - top) * kSide], std::min(kSide, width - left),
                            &image.texels[y * width + left]);
            lonely.insert(lonely.end(), patch.lonely.begin(), patch.lonely.end());
        }
    const Point corner = p.point(p.x.origin, p.y.origin);
    surface.image({corner.x, corner.y, p.x.cell * cells_each * width, p.y.cell * cells_each * height}, image);
    for (const uint64_t item : lonely) picture::SceneRenderer(surface, theme).ring(p.box(item).centre(), theme.problem);
}

}  // namespace wb::exporting
