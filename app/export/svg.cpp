#include <fmt/format.h>
#include <re2/re2.h>

#include <array>

#include "export/export_surface.hpp"

namespace wb::exporting {
namespace {

std::string base64(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (size_t at = 0; at < bytes.size(); at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; ++i)
            bits = bits << 8 | (i < bytes.size() ? static_cast<uint8_t>(bytes[i]) : 0U);
        for (size_t i = 0; i < 4; ++i) text += at + i <= bytes.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

// Slide programs ignore style sheets and colours with an opacity, so both are plain attributes.
std::string paint(std::string_view role, Colour colour) {
    const uint32_t opacity = colour >> 24;
    return fmt::format(R"( {}="{}")", role, css_colour(colour)) +
           (opacity == 255 ? "" : fmt::format(R"( {}-opacity="{:.2f}")", role, opacity / 255.0));
}

std::string place(const Box& box, double rounding = 0) {
    return fmt::format(R"( x="{:.5g}" y="{:.5g}" width="{:.5g}" height="{:.5g}")", box.x, box.y, box.width,
                       box.height) +
           (rounding == 0 ? "" : fmt::format(R"( rx="{:.3g}")", rounding));
}

class Svg : public ExportSurface {
public:
    // Text that does not name a font is monospace, since that is most of it.
    Svg(double height, const std::string& title)
        : text_(fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                            R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img" aria-label="{2}" )"
                            R"(font-family="'Source Code Pro', Menlo, Consolas, 'DejaVu Sans Mono', monospace">)"
                            "\n",
                            kPageWidth, height, escaped(title))) {}

    void fill(const Box& box, double rounding, Colour colour) override {
        text_ += "<rect" + place(box, rounding) + paint("fill", colour) + "/>\n";
    }

    void outline(const Box& box, double rounding, Colour colour, double thickness, double dash) override {
        text_ += "<rect" + place(box, rounding) + stroke(colour, thickness) +
                 (dash == 0 ? "" : fmt::format(R"( stroke-dasharray="{:.3g} {:.3g}")", dash, dash / 2)) + "/>\n";
    }

    void fill_half(const Box& box, double rounding, Colour colour) override {
        const double right = box.right(), bottom = box.bottom(), cut = 0.3 * rounding;
        text_ += fmt::format(R"(<path d="M{0:.5g} {1:.5g}a{2:.3g} {2:.3g} 0 0 1 {2:.3g} -{2:.3g})", box.x,
                             box.y + rounding, rounding) +
                 fmt::format(R"(H{:.5g}L{:.5g} {:.5g} {:.5g} {:.5g} {:.5g} {:.5g}z")", right - rounding, right - cut,
                             box.y + cut, box.x + cut, bottom - cut, box.x, bottom - rounding) +
                 paint("fill", colour) + "/>\n";
    }

    void lines(std::span<const Point> ends, Colour colour, double thickness) override {
        text_ += R"(<path d=")";
        for (size_t i = 0; i < ends.size(); ++i)
            text_ += fmt::format("{}{:.5g} {:.5g}", i % 2 == 0 ? 'M' : ' ', ends[i].x, ends[i].y);
        text_ += '"' + stroke(colour, thickness) + "/>\n";
    }

    void text(Point at, Anchor anchor, double size, std::span<const TextSpan> runs) override {
        constexpr std::array kAnchors = {R"( xml:space="preserve")", R"( text-anchor="middle")",
                                         R"( text-anchor="end")"};
        text_ += fmt::format(R"(<text x="{:.5g}" y="{:.5g}" font-size="{:.3g}"{})", at.x, at.y + kBaseline * size, size,
                             kAnchors[static_cast<size_t>(anchor)]);
        // So that a line keeps its length, and its place in the layout, where Warpbook's fonts are not installed.
        double length = 0;
        for (const TextSpan& run : runs) length += width_of(run.text, run.face, size);
        if (anchor == Anchor::Start)
            text_ += fmt::format(R"( textLength="{:.4g}" lengthAdjust="spacingAndGlyphs")", length);
        if (runs.size() > 1) text_ += '>';
        for (const TextSpan& run : runs) {
            if (runs.size() > 1) text_ += "<tspan";
            if (run.face != Face::Mono) text_ += R"( font-family="Inter, Helvetica, Arial, sans-serif")";
            if (run.face == Face::Bold) text_ += R"( font-weight="600")";
            text_ += paint("fill", run.colour) + ">" + escaped(run.text) + (runs.size() > 1 ? "</tspan>" : "");
        }
        text_ += "</text>\n";
    }

    void image(const Box& box, const Image& image) override {
        text_ += "<image" + place(box) +
                 R"( preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated")"
                 R"( xlink:href="data:image/png;base64,)" +
                 base64(png_of(image)) + "\"/>\n";
    }

    std::string finish() override { return text_ + "</svg>\n"; }

private:
    static std::string stroke(Colour colour, double thickness) {
        return fmt::format(R"( fill="none" stroke-width="{:.3g}")", thickness) + paint("stroke", colour);
    }

    std::string text_;
};

}  // namespace

std::unique_ptr<ExportSurface> svg_surface(double height, const std::string& title) {
    return std::make_unique<Svg>(height, title);
}

std::string escaped(std::string_view text) {
    std::string safe;
    // XML has no way to write the other control characters.
    for (const char c : text)
        if (static_cast<unsigned char>(c) >= ' ' || c == '\n' || c == '\t')
            safe += std::string_view("<>&\"'").find(c) != std::string_view::npos ? fmt::format("&#{};", int{c})
                                                                                 : std::string(1, c);
    return safe;
}

std::string css_colour(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xFF, colour >> 8 & 0xFF, colour >> 16 & 0xFF);
}

}  // namespace wb::exporting
