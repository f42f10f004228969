// The labels inside cells of one size. They grow with the cells, in a few steps so that few sizes of the font are made.
#pragma once

#include <string_view>

#include "picture/scene.hpp"
#include "picture/surface.hpp"

namespace wb::picture {

class LabelPainter {
public:
    LabelPainter(Surface& surface, Point cell, std::string_view widest);

    bool fits() const { return main_ > 0; }
    // A label that is wider than the widest gets a smaller size, or else is left out.
    void draw(const Labels& labels, uint32_t times, const Box& box, Colour ink) const;

private:
    double width(std::string_view text, double height) const;
    double largest_for(std::string_view text, double most) const;  // 0 if none fits

    Surface& surface_;
    Point cell_;
    double advance_;  // of a character, against its height
    double main_, small_;
};

}  // namespace wb::picture
