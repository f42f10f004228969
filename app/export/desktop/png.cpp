#include <plutovg.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "export/export_surface.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::exporting {
namespace {

using Pixels = std::unique_ptr<plutovg_surface_t, void (*)(plutovg_surface_t*)>;

float narrow(double value) { return static_cast<float>(value); }

Pixels make_pixels(int width, int height) {
    Pixels pixels(plutovg_surface_create(width, height), plutovg_surface_destroy);
    if (!pixels) throw std::bad_alloc();
    return pixels;
}

plutovg_font_face_t* font(Face face) {
    static const auto fonts = [] {
        std::vector<std::unique_ptr<plutovg_font_face_t, decltype(&plutovg_font_face_destroy)>> all;
        for (const char* file :
             {"fonts/Inter-Regular.ttf", "fonts/Inter-SemiBold.ttf", "fonts/SourceCodePro-Medium.ttf"})
            if (all.emplace_back(plutovg_font_face_load_from_file(platform::data_path(file).c_str(), 0),
                                 plutovg_font_face_destroy) == nullptr)
                throw InputError(tr("Warpbook's font {} is missing.", file));
        return all;
    }();
    return fonts[static_cast<size_t>(face)].get();
}

// plutovg has blue in the low byte.
Pixels pixels_of(const Image& image) {
    Pixels pixels = make_pixels(image.width, image.height);
    auto* texel = reinterpret_cast<uint32_t*>(plutovg_surface_get_data(pixels.get()));
    for (const Colour c : image.texels) *texel++ = (c & 0xFF00FF00) | (c & 0xFF) << 16 | (c >> 16 & 0xFF);
    return pixels;
}

std::string encode(const Pixels& pixels) {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<size_t>(size));
    };
    if (!plutovg_surface_write_to_png_stream(pixels.get(), append, &bytes)) throw std::bad_alloc();
    return bytes;
}

class Png : public ExportSurface {
public:
    explicit Png(double height)
        : pixels_(make_pixels(static_cast<int>(kScale * kPageWidth), static_cast<int>(kScale * height))) {
        plutovg_canvas_scale(canvas_, kScale, kScale);
    }
    ~Png() override { plutovg_canvas_destroy(canvas_); }
    Png(const Png&) = delete;
    Png& operator=(const Png&) = delete;

    void fill(const Box& box, double rounding, Colour colour) override {
        trace(box, rounding);
        choose(colour);
        plutovg_canvas_fill(canvas_);
    }

    void outline(const Box& box, double rounding, Colour colour, double thickness, double dash) override {
        const std::array dashes = {narrow(dash), narrow(dash / 2)};
        plutovg_canvas_set_dash_array(canvas_, dashes.data(), dash > 0 ? 2 : 0);
        trace(box, rounding);
        stroke(colour, thickness);
        plutovg_canvas_set_dash_array(canvas_, nullptr, 0);
    }

    void fill_half(const Box& box, double rounding, Colour colour) override {
        plutovg_canvas_save(canvas_);
        plutovg_canvas_move_to(canvas_, narrow(box.x), narrow(box.y));
        plutovg_canvas_line_to(canvas_, narrow(box.x + box.width), narrow(box.y));
        plutovg_canvas_line_to(canvas_, narrow(box.x), narrow(box.y + box.height));
        plutovg_canvas_clip(canvas_);
        fill(box, rounding, colour);
        plutovg_canvas_restore(canvas_);
    }

    void lines(std::span<const Point> ends, Colour colour, double thickness) override {
        for (size_t i = 0; i < ends.size(); ++i)
            (i % 2 == 0 ? plutovg_canvas_move_to : plutovg_canvas_line_to)(canvas_, narrow(ends[i].x),
                                                                           narrow(ends[i].y));
        stroke(colour, thickness);
    }

    void text(Point at, Anchor anchor, double size, std::span<const TextSpan> runs) override {
        for (const TextSpan& run : runs) at.x -= width_of(run.text, run.face, size) * static_cast<int>(anchor) / 2;
        for (const TextSpan& run : runs) {
            choose(run.colour);
            plutovg_canvas_set_font(canvas_, font(run.face), narrow(size));
            at.x += plutovg_canvas_fill_text(canvas_, run.text.data(), static_cast<int>(run.text.size()),
                                             PLUTOVG_TEXT_ENCODING_UTF8, narrow(at.x), narrow(at.y + kBaseline * size));
        }
    }

    // Pixel by pixel, since smoothing would fade a lone bad cell.
    void image(const Box& box, const Image& image) override {
        const Pixels source = pixels_of(image);
        const auto* from = reinterpret_cast<const uint32_t*>(plutovg_surface_get_data(source.get()));
        auto* to = reinterpret_cast<uint32_t*>(plutovg_surface_get_data(pixels_.get()));
        const int64_t left = std::lround(box.x * kScale), top = std::lround(box.y * kScale),
                      width = std::lround(box.width * kScale), height = std::lround(box.height * kScale),
                      columns = plutovg_surface_get_width(pixels_.get()),
                      rows = plutovg_surface_get_height(pixels_.get());
        for (int64_t y = 0; y < std::min(height, rows - top); ++y)
            for (int64_t x = 0; x < std::min(width, columns - left); ++x)
                if (const uint32_t texel = from[y * image.height / height * image.width + x * image.width / width];
                    texel != 0)
                    to[(top + y) * columns + left + x] = texel;
    }

    std::string finish() override { return signed_png(encode(pixels_)); }

private:
    static constexpr float kScale = 2;

    void trace(const Box& box, double rounding) {
        plutovg_canvas_round_rect(canvas_, narrow(box.x), narrow(box.y), narrow(box.width), narrow(box.height),
                                  narrow(rounding), narrow(rounding));
    }
    void choose(Colour colour) {
        const auto part = [&](int byte) { return static_cast<float>(colour >> 8 * byte & 0xFF) / 255; };
        plutovg_canvas_set_rgba(canvas_, part(0), part(1), part(2), part(3));
    }
    void stroke(Colour colour, double thickness) {
        choose(colour);
        plutovg_canvas_set_line_width(canvas_, narrow(thickness));
        plutovg_canvas_stroke(canvas_);
    }

    Pixels pixels_;
    plutovg_canvas_t* canvas_ = plutovg_canvas_create(pixels_.get());
};

}  // namespace

std::unique_ptr<ExportSurface> png_surface(double height) { return std::make_unique<Png>(height); }

double width_of(std::string_view text, Face face, double size) {
    return plutovg_font_face_text_extents(font(face), narrow(size), text.data(), static_cast<int>(text.size()),
                                          PLUTOVG_TEXT_ENCODING_UTF8, nullptr);
}

double font_size(picture::TextStyle type) {
    float ascent = 0, descent = 0;
    plutovg_font_face_get_metrics(font(type.face), 1, &ascent, &descent, nullptr, nullptr);
    return type.height / (std::abs(ascent) + std::abs(descent));
}

std::string png_of(const Image& image) { return encode(pixels_of(image)); }

}  // namespace wb::exporting
