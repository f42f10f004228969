// The layout of an exported picture: texts, scenes and legends, one beneath another. A surface must be given its
// height first, so nothing is drawn until all has been added.
#pragma once

#include <functional>

#include "export/export_surface.hpp"
#include "picture/colouring.hpp"
#include "picture/projection.hpp"

namespace wb::exporting {

using TextLine = std::vector<TextSpan>;

struct PlacedScene {
    std::shared_ptr<const picture::Scene> scene;
    std::vector<picture::Projection> projections;  // one for each section
};

class Column {
public:
    static constexpr double kMargin = 1.75 * kEm, kFullWidth = kPageWidth - 2 * kMargin;

    explicit Column(const picture::Theme& colours) : theme(colours) {}

    void add_text(const TextLine& runs, double size);
    void add_heading(const std::string& text);
    void add_prose(std::string_view text, Face face, Colour colour, double size);  // stresses what is between **
    // Side by side, for as long as they fit. An item is never broken.
    void add_items(const std::vector<TextLine>& items, double size);
    PlacedScene add_scene(picture::Scene scene, picture::SizeInEms room, const view::Highlight& highlight);
    void add_legend(const std::vector<picture::LegendEntry>& entries);
    void add_drawing(double height, const std::function<void(ExportSurface&, const Box&)>& draw);
    // One line that takes no room, for tables.
    void put_text(Point at, TextLine runs, double size);

    std::string draw(ExportSurface& surface) const;

    const picture::Theme& theme;
    double left = kMargin, width = kFullWidth, bottom = 0.8 * kMargin;  // where the next thing goes

private:
    std::vector<std::function<void(ExportSurface&)>> drawings_;
};

// With an ellipsis, if it is wider than `width`.
std::string shortened(std::string text, Face face, double size, double width);

}  // namespace wb::exporting
