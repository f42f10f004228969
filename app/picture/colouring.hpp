// What each colouring means: a thread's colour, which is the same in every view, a cell's colour, and the legend.
#pragma once

#include "picture/scene.hpp"
#include "view/view_options.hpp"

namespace wb::picture {

using view::ColourBy;

struct LegendEntry {
    std::string text;
    std::vector<CellStyle> swatches;
};

class Colouring {
public:
    Colouring(view::MemoryViewPointer shown, ColourBy by, const Theme& theme);

    Colour of_thread(ThreadNumber thread) const;
    CellStyle of_cell(size_t cell) const;
    Labels labels(size_t cell) const;
    std::string widest_label() const;
    // The colours, and then each mark that the memory view has.
    std::vector<LegendEntry> legend() const;
    std::vector<LegendEntry> thread_legend() const;

    const view::MemoryView& memory_view() const { return *memory_view_; }
    ColourBy by() const { return by_; }
    const Theme& theme() const { return theme_; }

private:
    template <class Tag>
    Colour of_index(Index3<Tag> index, Dim3 extent) const;
    Colour of_write(size_t cell, ThreadNumber writer) const;
    double value_of(size_t cell) const;
    LegendEntry key() const;

    view::MemoryViewPointer memory_view_;
    ColourBy by_;
    const Theme& theme_;
    double lowest_ = 0, highest_ = 0;  // values
};
using ColouringPointer = std::shared_ptr<const Colouring>;

std::string name_of(ColourBy by);
std::string help_for(ColourBy by);

}  // namespace wb::picture
