#include "export/column.hpp"

#include <re2/re2.h>

#include "export/section_image.hpp"
#include "picture/scene_renderer.hpp"

namespace wb::exporting {

std::string shortened(std::string text, Face face, double size, double width) {
    constexpr size_t kLongest = 400;
    if (text.size() <= kLongest && width_of(text, face, size) <= width) return text;
    for (size_t end = std::min(text.size() - 1, kLongest); end > 0; --end) {
        const bool starts_letter = (static_cast<unsigned char>(text[end]) & 0xC0) != 0x80;
        if (starts_letter && width_of(text.substr(0, end) + "…", face, size) <= width) return text.substr(0, end) + "…";
    }
    return "…";
}

void Column::put_text(Point at, TextLine runs, double size) {
    drawings_.emplace_back(
        [at, size, line = std::move(runs)](ExportSurface& surface) { surface.text(at, Anchor::Start, size, line); });
}

// Lines end a little early, since an SVG may be shown in another font. A word that is too long for a line is cut.
void Column::add_text(const TextLine& runs, double size) {
    static const RE2 word(R"((\S{1,40}\s*|\s+))");
    constexpr size_t kMaxLines = 8;
    std::vector<TextLine> lines;
    double x = width;
    for (const TextSpan& run : runs) {
        std::string text = run.text;
        std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
        std::string_view rest = text;
        for (std::string next; lines.size() <= kMaxLines && RE2::Consume(&rest, word, &next);) {
            const double length = width_of(next, run.face, size);
            if (x + length > 0.96 * width) {
                lines.emplace_back();
                x = 0;
            }
            TextLine& line = lines.back();
            if (line.empty() || line.back().colour != run.colour || line.back().face != run.face)
                line.push_back({"", run.face, run.colour});
            line.back().text += next;
            x += length;
        }
    }
    if (lines.size() > kMaxLines) {
        lines.pop_back();
        lines.back().back().text += "…";
    }
    for (const TextLine& line : lines) {
        put_text({left, bottom + 0.7 * size}, line, size);
        bottom += 1.4 * size;
    }
    if (!lines.empty()) bottom += 0.3 * kEm;
}

void Column::add_heading(const std::string& text) {
    bottom += 0.5 * kEm;
    add_text({{text, Face::Bold, theme.muted}}, 13);
}

void Column::add_prose(std::string_view text, Face face, Colour colour, double size) {
    TextLine runs;
    for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 2, text.size()))) {
        end = text.find("**");
        const bool is_stressed = runs.size() % 2 != 0;
        runs.push_back(
            {std::string(text.substr(0, end)), is_stressed ? Face::Bold : face, is_stressed ? theme.problem : colour});
    }
    add_text(runs, size);
}

void Column::add_items(const std::vector<TextLine>& items, double size) {
    double x = 0;
    for (const TextLine& item : items) {
        double length = 0;
        for (const TextSpan& run : item) length += width_of(run.text, run.face, size);
        if (x > 0 && x + length > width) {
            x = 0;
            bottom += 1.5 * size;
        }
        put_text({left + x, bottom + 0.7 * size}, item, size);
        x += length + 1.3 * kEm;
    }
    if (!items.empty()) bottom += 1.4 * size + 0.3 * kEm;
}

PlacedScene Column::add_scene(picture::Scene scene, picture::SizeInEms room, const view::Highlight& highlight) {
    const picture::SizeInEms fitted = scene.fit(room);
    const Point origin{left, bottom + 0.3 * kEm},
        cell{picture::evened(fitted.width * kEm), picture::evened(fitted.height * kEm)};
    bottom += (scene.extent({cell.x / kEm, cell.y / kEm}).height + 1.3) * kEm;
    PlacedScene placed{std::make_shared<picture::Scene>(std::move(scene))};
    placed.projections = picture::project(*placed.scene, origin, cell, kEm, Box{0, 0, kPageWidth, bottom});
    drawings_.emplace_back([placed, highlight, colours = &theme](ExportSurface& surface) {
        picture::SceneRenderer(surface, *colours)
            .draw(*placed.scene, placed.projections, highlight,
                  [&](const picture::Projection& p) { draw_as_image(surface, p, *colours); });
    });
    return placed;
}

void Column::add_legend(const std::vector<picture::LegendEntry>& entries) {
    constexpr double kSwatch = 17, kRow = 1.6 * kEm, kSize = 14;
    double x = 0;
    for (const picture::LegendEntry& entry : entries) {
        const double length = width_of(entry.text, Face::Regular, kSize);
        if (x > 0 && x + kSwatch * static_cast<double>(entry.swatches.size()) + length > width) {
            x = 0;
            bottom += kRow;
        }
        for (const picture::CellStyle& style : entry.swatches) {
            const Box box{std::round(left + x), std::round(bottom), kSwatch - 1, kSwatch - 2};
            drawings_.emplace_back([style, box, colours = &theme](ExportSurface& surface) {
                picture::SceneRenderer(surface, *colours).draw_cell(style, box);
            });
            x += kSwatch;
        }
        put_text({left + x + 0.3 * kEm, bottom + kSwatch / 2 - 1}, {{entry.text, Face::Regular, theme.muted}}, kSize);
        x += length + 1.6 * kEm;
    }
    if (!entries.empty()) bottom += kRow;
}

void Column::add_drawing(double height, const std::function<void(ExportSurface&, const Box&)>& draw) {
    const Box box{left, std::round(bottom), width, std::round(height)};
    drawings_.emplace_back([draw, box](ExportSurface& surface) { draw(surface, box); });
    bottom += height + 0.5 * kEm;
}

std::string Column::draw(ExportSurface& surface) const {
    surface.fill({0, 0, kPageWidth, bottom}, 0, theme.background);
    for (const auto& drawing : drawings_) drawing(surface);
    return surface.finish();
}

}  // namespace wb::exporting
