// What a picture is drawn on: the window, or a file. Lengths are in the surface's own pixels.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include "picture/theme.hpp"

namespace wb::picture {

struct Point {
    double x = 0, y = 0;
};

struct Box {
    double x = 0, y = 0, width = 0, height = 0;

    static Box between(Point from, Point to) { return {from.x, from.y, to.x - from.x, to.y - from.y}; }
    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Point centre() const { return {x + width / 2, y + height / 2}; }
    Box inset(double by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
    bool meets(const Box& b) const { return x <= b.right() && b.x <= right() && y <= b.bottom() && b.y <= bottom(); }
};

enum class Face : uint8_t { Regular, Bold, Mono };
enum class Anchor : uint8_t { Start, Middle, End };

struct TextStyle {
    Face face = Face::Regular;
    double height = 0;  // of a line
};

class Surface {
public:
    explicit Surface(double em_pixels) : em_(em_pixels) {}
    virtual ~Surface() = default;

    double em(double count = 1) const { return std::round(count * em_); }
    double hairline() const { return std::max(1.0, em(1.0 / 16)); }

    virtual void fill(const Box& box, double rounding, Colour colour) = 0;
    // The half of a rounded box that lies above and left of its rising diagonal.
    virtual void fill_half(const Box& box, double rounding, Colour colour) = 0;
    // Centred on the box's edge. A `dash` of 0 makes it solid.
    virtual void outline(const Box& box, double rounding, Colour colour, double thickness, double dash) = 0;
    // A line between each two points.
    virtual void lines(std::span<const Point> ends, Colour colour, double thickness) = 0;
    // One line of text, centred on `at.y`.
    virtual void write(Point at, Anchor anchor, TextStyle type, Colour colour, std::string_view text) = 0;
    virtual double measure(TextStyle type, std::string_view text) const = 0;

private:
    double em_;
};

}  // namespace wb::picture
