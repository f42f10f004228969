// The marks, labels and numbers of a scene, the same in the window and in an exported picture.
// Only what lies in a projection's view is drawn.
#pragma once

#include <functional>
#include <vector>

#include "picture/projection.hpp"

namespace wb::picture {

class SceneRenderer {
public:
    SceneRenderer(Surface& surface, const Theme& theme) : surface_(surface), theme_(theme) {}

    void draw_cell(const CellStyle& style, const Box& box);
    void cells(const Projection& projection);  // as shapes, for one that needs no image
    // Captions, numbers along the edges, and the outlines of tiles and groups.
    void decorations(const Projection& projection);
    // The item's share of the edge round the region that `same` holds together. `same(neighbour)` is asked within a
    // tile only.
    void border(const Projection& projection, uint64_t item, const std::function<bool(uint64_t)>& same, Colour colour,
                double thickness);
    void ring(Point centre, Colour colour);  // makes something too small to see noticeable

private:
    double em(double count) const { return surface_.em(count); }
    TextStyle small(Face face = Face::Regular) const { return {face, em(0.92)}; }
    void hatch(const Box& box);
    void split(const CellStyle& style, const Box& box, double rounding);
    void numbers(const Projection& projection);
    void tiles(const Projection& projection);

    Surface& surface_;
    const Theme& theme_;
    std::vector<Point> hatching_;  // reused from cell to cell
};

}  // namespace wb::picture
