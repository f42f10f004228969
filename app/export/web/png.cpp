// In a browser the page draws a PNG, from the same picture as SVG. Text is measured here, since that cannot wait.
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <imstb_truetype.h>
#include <simdutf.h>

#include <array>

#include "export/export_surface.hpp"
#include "platform/system.hpp"
#include "platform/web/page.hpp"
#include "trace/limits.hpp"

namespace wb::exporting {
namespace {

struct Font {
    explicit Font(const char* file) : bytes(platform::read_bytes(platform::data_path(file), limits::kTomlBytes)) {
        stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(bytes.data()), 0);
    }
    std::string bytes;
    stbtt_fontinfo info{};
};

const stbtt_fontinfo* font(Face face) {
    static const std::array<Font, 3> fonts = {Font("fonts/Inter-Regular.ttf"), Font("fonts/Inter-SemiBold.ttf"),
                                              Font("fonts/SourceCodePro-Medium.ttf")};
    return &fonts[static_cast<size_t>(face)].info;
}

class Png : public ExportSurface {
public:
    explicit Png(double height) : svg_(svg_surface(height, "")) {}

    void fill(const Box& box, double rounding, Colour colour) override { svg_->fill(box, rounding, colour); }
    void outline(const Box& box, double rounding, Colour colour, double thickness, double dash) override {
        svg_->outline(box, rounding, colour, thickness, dash);
    }
    void fill_half(const Box& box, double rounding, Colour colour) override { svg_->fill_half(box, rounding, colour); }
    void lines(std::span<const Point> ends, Colour colour, double thickness) override {
        svg_->lines(ends, colour, thickness);
    }
    void text(Point at, Anchor anchor, double size, std::span<const TextSpan> runs) override {
        svg_->text(at, anchor, size, runs);
    }
    void image(const Box& box, const Image& image) override { svg_->image(box, image); }
    std::string finish() override { return signed_png(platform::ask_page("pngOfSvg", {svg_->finish()}).at(0)); }

private:
    std::unique_ptr<ExportSurface> svg_;
};

}  // namespace

std::unique_ptr<ExportSurface> png_surface(double height) { return std::make_unique<Png>(height); }

double width_of(std::string_view text, Face face, double size) {
    std::u32string letters(text.size(), 0);
    letters.resize(simdutf::convert_utf8_to_utf32(text.data(), text.size(), letters.data()));
    double width = 0;
    for (const char32_t letter : letters) {
        int advance = 0;
        stbtt_GetCodepointHMetrics(font(face), static_cast<int>(letter), &advance, nullptr);
        width += advance;
    }
    return width * stbtt_ScaleForMappingEmToPixels(font(face), static_cast<float>(size));
}

double font_size(picture::TextStyle type) {
    return type.height * stbtt_ScaleForPixelHeight(font(type.face), 1) /
           stbtt_ScaleForMappingEmToPixels(font(type.face), 1);
}

std::string png_of(const Image& image) {
    const std::string texels(reinterpret_cast<const char*>(image.texels.data()), image.texels.size() * sizeof(Colour));
    return platform::ask_page("pngOfTexels", {texels, std::to_string(image.width)}).at(0);
}

}  // namespace wb::exporting
