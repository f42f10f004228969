// What each colouring means: a thread's colour, which is the same in every view, a cell's colour, and the legend.
#pragma once

#include "picture/scene.hpp"
#include "view/display.hpp"

namespace wb::picture {

using view::ColourBy;

struct LegendEntry {
    std::string text;
    std::vector<CellStyle> swatches;
};

// Some cells are lit, and the rest are dimmed.
struct Spotlight {
    view::Relation::Lit lit;
    Colour colour = kClear;
    std::optional<int64_t> subject;  // the cell that was asked about
};

// What an array's picture shows besides its colours.
struct CellOptions {
    bool shows_values = false;
    bool among_others = false;  // arrays, beside which it is plainer
    std::optional<Spotlight> spotlight;
    view::DifferencesPointer differences;
};

class Colouring {
public:
    Colouring(view::MemoryViewPointer shown, ColourBy by, const Theme& theme, CellOptions options = {});

    Colour of_thread(ThreadNumber thread) const;
    CellStyle of_cell(size_t cell) const;
    Labels labels(size_t cell) const;
    const std::string& widest_label() const { return widest_label_; }
    // Among a run of cells, the one whose mark must be seen most.
    size_t worst(size_t first, size_t count) const;
    bool has_marks() const;
    // The colours, and then each mark that the memory view has.
    std::vector<LegendEntry> legend() const;
    std::vector<LegendEntry> thread_legend() const;

    const view::MemoryView& memory_view() const { return *memory_view_; }
    const std::optional<Spotlight>& spotlight() const { return options_.spotlight; }
    ColourBy by() const { return by_; }
    const Theme& theme() const { return theme_; }

private:
    template <class Tag>
    Colour of_index(Index3<Tag> index, Dim3 extent) const;
    Colour of_write(size_t cell, ThreadNumber writer) const;
    double value_of(size_t cell) const;
    CellStyle by_writes(size_t cell) const;
    std::string writer_of(size_t cell) const;
    bool differs(size_t cell) const;
    std::string find_widest_label() const;
    LegendEntry key() const;

    view::MemoryViewPointer memory_view_;
    ColourBy by_;
    const Theme& theme_;
    CellOptions options_;
    const view::Differences::OfBuffer* differences_ = nullptr;
    double lowest_ = 0, highest_ = 0;  // values
    std::string widest_label_;
};
using ColouringPointer = std::shared_ptr<const Colouring>;

std::string name_of(ColourBy by);
std::string help_for(ColourBy by);

}  // namespace wb::picture
