// The marks, labels and numbers of a scene, the same in the window and in an exported picture.
// Only what lies in a projection's view is drawn.
#pragma once

#include <functional>
#include <vector>

#include "picture/projection.hpp"

namespace wb::picture {

// One for each section. `origin` is the scene's corner, and `cell` and `em` are sizes in pixels.
std::vector<Projection> project(const Scene& scene, Point origin, Point cell, double em, const Box& visible);

class SceneRenderer {
public:
    SceneRenderer(Surface& surface, const Theme& theme) : surface_(surface), theme_(theme) {}

    void draw_cell(const CellStyle& style, const Box& box);
    // Everything. `draw_as_image` takes a section whose cells are too small to be drawn as shapes.
    void draw(const Scene& scene, const std::vector<Projection>& projections, const view::Highlight& highlight,
              const std::function<void(const Projection&)>& draw_as_image);
    void ring(Point centre, Colour colour);  // makes something too small to see noticeable

private:
    void cells(const Projection& projection);
    // Captions, numbers along the edges, and the outlines of tiles and groups.
    void decorations(const Projection& projection);
    // The item's share of the edge round the region that `same` holds together. `same(neighbour)` is asked within a
    // tile only.
    void border(const Projection& projection, uint64_t item, const std::function<bool(uint64_t)>& same, Colour colour,
                double thickness);
    // scene_marks.cpp
    void outline(const Projection& projection, const std::vector<int64_t>& numbers, Colour colour, bool is_bold);
    void draw_highlight(const Projection& projection, const view::Highlight& highlight, bool of_threads);
    void draw_link(const Link& link, const std::vector<Projection>& projections);
    void mark_difference(const Box& box);

    double em(double count) const { return surface_.em(count); }
    TextStyle small(Face face = Face::Regular) const { return {face, em(0.92)}; }
    void hatch(const Box& box);
    void split(const CellStyle& style, const Box& box, double rounding);
    double width_of_row_numbers(const Section& section) const;
    void numbers(const Projection& projection);
    void tiles(const Projection& projection);

    Surface& surface_;
    const Theme& theme_;
    std::vector<Point> hatching_;  // reused from cell to cell
};

}  // namespace wb::picture
