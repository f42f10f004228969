// One launch on one page: its launch line, the sentence that says what happened, the picture and the legend.
#pragma once

#include <string>
#include <vector>

#include "export/export_surface.hpp"
#include "picture/projection.hpp"
#include "picture/scenes.hpp"
#include "workbook/slide.hpp"

namespace wb::exporting {

// A slide, launched.
struct LaunchedSlide {
    const workbook::Slide& slide;
    launch::LaunchResultPointer result;
    view::Display display;  // it has no memory view if the launch did not run, or has no memory
    std::string engine;     // says which one made the memory view
};

class Figure {
public:
    // Without `answer` the cells are blank and nothing is said of them. `titled` adds the slide's own words.
    Figure(const LaunchedSlide& shown, const picture::Theme& theme, bool answer, bool titled);

    std::string png() const;
    std::string svg() const;
    std::vector<picture::Projection> projections() const;  // of its sections; they last as long as it does

private:
    struct Line {
        Point at;
        double size = 0;
        std::vector<TextSpan> runs;
    };

    void add_text(const std::vector<TextSpan>& runs, double size);
    void add_scene(const picture::DisplayPicture& picture);
    void add_legend(const std::vector<picture::LegendEntry>& entries);
    std::string draw(ExportSurface& surface) const;

    const picture::Theme& theme_;
    std::string title_;
    double height_ = 0;
    std::vector<Line> lines_;
    picture::Scene scene_;
    Point origin_, cell_;  // the scene's corner, and the size of a cell
    std::vector<std::pair<picture::CellStyle, Box>> swatches_;
};

}  // namespace wb::exporting
