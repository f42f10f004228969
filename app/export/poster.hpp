// One launch on one page: its launch line, the sentence that says what happened, the picture and the legend.
#pragma once

#include <string>
#include <vector>

#include "export/paper.hpp"
#include "picture/colouring.hpp"
#include "picture/projection.hpp"
#include "workbook/slide.hpp"

namespace wb::exporting {

// A slide, launched.
struct Shown {
    const workbook::Slide& slide;
    workbook::OutcomePointer outcome;
    workbook::SheetPointer sheet;  // null if the launch did not run, or has no memory
    workbook::ColourBy colour = workbook::ColourBy::Block;
    std::string engine;  // says which one made the sheet
};

class Poster {
public:
    // Without `answer` the cells are blank and nothing is said of them. `titled` adds the slide's own words.
    Poster(const Shown& shown, const picture::Theme& theme, bool answer, bool titled);

    std::string png() const;
    std::string svg() const;
    std::vector<picture::Projection> projections() const;  // of its sections; they last as long as it does

private:
    struct Line {
        Point at;
        double size = 0;
        std::vector<Run> runs;
    };

    void add_text(const std::vector<Run>& runs, double size);
    void add_scene(const picture::ColouringPointer& colouring, bool flat);
    void add_legend(const std::vector<picture::LegendEntry>& entries);
    std::string draw(Paper& paper) const;

    const picture::Theme& theme_;
    std::string title_;
    double height_ = 0;
    std::vector<Line> lines_;
    picture::Scene scene_;
    Point origin_, cell_;  // the scene's corner, and the size of a cell
    std::vector<std::pair<picture::Look, Box>> swatches_;
};

}  // namespace wb::exporting
