// One launch on one page: its launch line, the sentence that says what happened, the picture and the legend, and then
// the threads if something is pinned.
#pragma once

#include "export/column.hpp"
#include "export/launched_slide.hpp"

namespace wb::exporting {

class Figure {
public:
    // One that `stands_alone` also has the slide's own words, the index arithmetic and the variables, which a web page
    // sets as text of its own. `shown` must outlive the figure.
    Figure(const LaunchedSlide& shown, const picture::Theme& theme, bool stands_alone);

    std::string png() const { return column_.draw(*png_surface(column_.bottom)); }
    std::string svg() const { return column_.draw(*svg_surface(column_.bottom, title_)); }
    const std::vector<picture::Projection>& projections() const { return memory_.projections; }

private:
    void add_words(bool stands_alone);
    void add_memory(bool stands_alone);
    void add_threads(const picture::ColouringPointer& colouring, double height_in_ems);
    void add_arithmetic();
    void add_variables(const replay::ThreadVariables& own);

    const LaunchedSlide& shown_;
    const picture::Theme& theme_;
    std::string title_;
    Column column_;
    PlacedScene memory_;
};

}  // namespace wb::exporting
