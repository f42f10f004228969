// What an exported picture is drawn on. It is drawn once, and PNG and SVG each keep it in their own way.
// Lengths are CSS pixels, and every surface is as wide as kPageWidth.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "picture/surface.hpp"

namespace wb::exporting {

using picture::Anchor;
using picture::Box;
using picture::Colour;
using picture::Face;
using picture::Point;

inline constexpr double kEm = 16, kPageWidth = 60 * kEm;
inline constexpr double kBaseline = 0.35;  // below the middle of a line, in font sizes

struct TextSpan {
    std::string text;
    Face face = Face::Regular;
    Colour colour = picture::kClear;
};

struct Image {
    int width = 0, height = 0;
    std::vector<Colour> texels;  // each opaque or clear
};

// In Warpbook's own fonts.
double width_of(std::string_view text, Face face, double size);
double font_size(picture::TextStyle type);

class ExportSurface : public picture::Surface {
public:
    ExportSurface() : Surface(kEm) {}

    void write(Point at, Anchor anchor, picture::TextStyle type, Colour colour, std::string_view words) final {
        const TextSpan run{std::string(words), type.face, colour};
        text(at, anchor, font_size(type), {&run, 1});
    }
    double measure(picture::TextStyle type, std::string_view words) const final {
        return width_of(words, type.face, font_size(type));
    }

    // One line of text, centred on `at.y`. `size` is the font's, as CSS counts it.
    virtual void text(Point at, Anchor anchor, double size, std::span<const TextSpan> runs) = 0;
    // With sharp edges between texels.
    virtual void image(const Box& box, const Image& image) = 0;

    virtual std::string finish() = 0;  // the file's bytes
};

// At twice the size, to be sharp on a projector.
std::unique_ptr<ExportSurface> png_surface(double height);
// `title` is what a screen reader says.
std::unique_ptr<ExportSurface> svg_surface(double height, const std::string& title);

std::string png_of(const Image& image);

// A text chunk after the header names Warpbook, so that a later export may replace the file.
inline std::string signed_png(std::string png) {
    constexpr size_t kHeaderBytes = 33;
    using namespace std::string_view_literals;
    return png.insert(kHeaderBytes, "\0\0\0\x11tEXtSoftware\0Warpbook\x0F\x03\x51\xF1"sv);
}

// For XML and HTML, between tags or in quotes.
std::string escaped(std::string_view text);
std::string css_colour(Colour colour);

}  // namespace wb::exporting
