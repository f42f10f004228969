#include "picture/image_section.hpp"

#include <cmath>

#include "text/text.hpp"

namespace wb::picture {
namespace {

constexpr double kBrightest = 255;

double level_in(const view::MemoryView& memory, size_t cell) {
    const BufferTrace& buffer = memory.buffer;
    // Pictures are often kept in plain char.
    if (size_of(buffer.spec.type) == 1) return static_cast<uint8_t>(buffer.bytes[cell]);
    return buffer.visit_value(cell, [](auto value) { return static_cast<double>(value); });
}

struct Levels {
    double black = 0, white = kBrightest;
};

// A picture keeps its own scale, so that one which a kernel has darkened looks darker. Other numbers are stretched.
Levels levels_of(const view::MemoryView& memory, view::ImageShape shape) {
    const Scalar type = memory.buffer.spec.type;
    if (size_of(type) == 1) return {};
    double lowest = INFINITY, highest = -INFINITY;
    for (size_t cell = 0; cell < memory.coverage.cells; ++cell)
        if (const double level = level_in(memory, cell); memory.has_value(cell) && std::isfinite(level)) {
            lowest = std::min(lowest, level);
            highest = std::max(highest, level);
        }
    // A filter such as sharpening overshoots.
    const double spare = shape.is_picture ? 1 : 0;
    const auto within = [&](double white) { return lowest >= -spare * white && highest <= (1 + 2 * spare) * white; };
    if (type >= Scalar::Float && within(1)) return {0, 1};
    if ((shape.is_picture && within(kBrightest)) || lowest > highest) return {};
    return lowest < highest ? Levels{lowest, highest} : Levels{std::min(lowest, 0.0), std::max(highest, 1.0)};
}

class PixelPainter : public Painter {
public:
    PixelPainter(ColouringPointer colouring, view::ImageShape shape, Levels levels, bool overlay)
        : colouring_(std::move(colouring)),
          memory_(colouring_->memory_view()),
          shape_(shape),
          levels_(levels),
          overlay_(overlay) {}

    CellStyle style(uint64_t pixel) const override {
        if (!is_whole(pixel))
            return {.mark = memory_.partial() ? Mark::Untouched : Mark::Never, .fill = stripe_at(pixel)};
        const Colour own = colour_of(pixel);
        if (colouring_->spotlight()) return spotlit(pixel, own);
        if (!overlay_) return {.fill = own};
        constexpr double kTint = 0.45;
        CellStyle tint;
        tint.mark = Mark::Untouched;
        for (size_t cell = first_cell(pixel); cell < first_cell(pixel + 1); ++cell)
            if (memory_.buffer.writes[cell] != 0 && tint.mark != Mark::Several) tint = colouring_->of_cell(cell);
        if (tint.mark == Mark::Untouched) return {.fill = own};
        return {tint.mark, mix(own, tint.fill, kTint), mix(own, tint.earlier, kTint), tint.times};
    }
    Labels labels(uint64_t pixel) const override {
        std::string values;
        for (size_t cell = first_cell(pixel); cell < first_cell(pixel + 1); ++cell)
            values += (values.empty() ? "" : " ") + (memory_.has_value(cell) ? brief(cell) : "?");
        return {values, fmt::format("[{}]", first_cell(pixel))};
    }
    std::string widest_label() const override {
        const size_t digits = memory_.buffer.spec.type >= Scalar::Float ? 5 : 3;
        return std::string((digits + 1) * shape_.channels - 1, '0');
    }
    bool has_marks() const override { return memory_.coverage.never() != 0 && memory_.coverage.written != 0; }
    uint64_t worst(uint64_t first, uint64_t count) const override {
        for (uint64_t pixel = first; pixel < first + count; ++pixel)
            if (!is_whole(pixel)) return pixel;
        return first;
    }
    view::Selection selection(uint64_t pixel) const override {
        return memory_.selection(static_cast<int64_t>(first_cell(pixel)));
    }
    std::optional<uint64_t> item(int64_t cell) const override {
        return memory_.holds(cell) ? std::optional(static_cast<uint64_t>(cell) / shape_.channels) : std::nullopt;
    }

private:
    size_t first_cell(uint64_t pixel) const { return static_cast<size_t>(pixel * shape_.channels); }

    // The picture can still be made out, so that the learner sees where the lit pixels lie in it.
    CellStyle spotlit(uint64_t pixel, Colour own) const {
        constexpr double kDimming = 0.55;
        for (size_t cell = first_cell(pixel); cell < first_cell(pixel + 1); ++cell)
            if (const CellStyle style = colouring_->of_cell(cell); style.mark == Mark::Lit || style.differs)
                return style;
        return {.fill = mix(own, colouring_->theme().background, kDimming)};
    }

    // Many kernels leave the opacity alone.
    bool is_whole(uint64_t pixel) const {
        for (size_t channel = 0; channel < std::min(shape_.channels, 3U); ++channel)
            if (!memory_.has_value(first_cell(pixel) + channel)) return false;
        return true;
    }

    // Any one colour could be part of the picture, so what has no value is hatched across the pixels.
    Colour stripe_at(uint64_t pixel) const {
        const uint64_t thickness = 1 + std::max(shape_.width, shape_.height) / 128;
        const bool on = (pixel % shape_.width + pixel / shape_.width) / thickness % 4 == 0;
        return on ? colouring_->theme().hatch : colouring_->theme().unwritten;
    }

    double brightness(size_t cell) const {
        const double part = (level_in(memory_, cell) - levels_.black) / (levels_.white - levels_.black);
        return part > 0 ? std::min(part, 1.0) : 0;
    }

    Colour colour_of(uint64_t pixel) const {
        const size_t first = first_cell(pixel);
        Colour colour = 0xFF000000;
        for (size_t channel = 0; channel < 3; ++channel)
            colour |=
                static_cast<Colour>(std::lround(kBrightest * brightness(first + (shape_.channels == 1 ? 0 : channel))))
                << 8 * channel;
        if (shape_.channels != 4 || !shape_.is_picture || !memory_.has_value(first + 3)) return colour;
        const uint64_t square = 2 + std::max(shape_.width, shape_.height) / 48;
        const bool light = (pixel % shape_.width / square + pixel / shape_.width / square) % 2 == 0;
        return mix(light ? colouring_->theme().control_hover : colouring_->theme().well, colour, brightness(first + 3));
    }

    std::string brief(size_t cell) const {
        return memory_.buffer.spec.type >= Scalar::Float ? fmt::format("{:.3g}", level_in(memory_, cell))
                                                         : memory_.format_value(cell);
    }

    ColouringPointer colouring_;
    const view::MemoryView& memory_;
    view::ImageShape shape_;
    Levels levels_;
    bool overlay_;
};

}  // namespace

Section image_section(const ColouringPointer& colouring, view::ImageShape shape, bool overlay) {
    const view::MemoryView& memory = colouring->memory_view();
    const Levels levels = levels_of(memory, shape);
    const std::string kind = shape.channels == 1 ? tr("grey") : shape.channels == 3 ? "RGB" : "RGBA";
    return {.caption = tr("{}: {} × {} pixels, {}, from {:.4g} to {:.4g}", memory.buffer.spec.name, shape.width,
                          shape.height, kind, levels.black, levels.white),
            .tiling = {.per_tile = shape.width * shape.height, .columns = shape.width},
            .painter = std::make_shared<PixelPainter>(colouring, shape, levels, overlay),
            .seamless = true};
}

}  // namespace wb::picture
