// What each colouring means: a thread's colour, which is the same in every view, a cell's colour, and the legend.
#pragma once

#include "picture/scene.hpp"
#include "workbook/viewer.hpp"

namespace wb::picture {

using workbook::ColourBy;

struct LegendEntry {
    std::string text;
    std::vector<Look> swatches;
};

class Colouring {
public:
    Colouring(workbook::SheetPointer shown, ColourBy by, const Theme& theme);

    Colour of_thread(ThreadNumber thread) const;
    Look of_cell(size_t cell) const;
    Labels labels(size_t cell) const;
    std::string widest_label() const;
    // The colours, and then each mark that the sheet has.
    std::vector<LegendEntry> legend() const;
    std::vector<LegendEntry> thread_legend() const;

    const workbook::Sheet& sheet() const { return *sheet_; }
    ColourBy by() const { return by_; }
    const Theme& theme() const { return theme_; }

private:
    template <class Tag>
    Colour of_index(Index3<Tag> index, Dim3 extent) const;
    Colour of_write(size_t cell, ThreadNumber writer) const;
    double value_of(size_t cell) const;
    LegendEntry key() const;

    workbook::SheetPointer sheet_;
    ColourBy by_;
    const Theme& theme_;
    double lowest_ = 0, highest_ = 0;  // values
};
using ColouringPointer = std::shared_ptr<const Colouring>;

std::string name_of(ColourBy by);
std::string help_for(ColourBy by);

}  // namespace wb::picture
