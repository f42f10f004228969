// A picture before it is drawn: captioned sections of cells, each of which can say how any of its cells looks.
// Nothing is worked out until it is asked for, so a scene of millions of cells is as cheap to make as a small one.
#pragma once

#include <memory>
#include <span>

#include "picture/theme.hpp"
#include "picture/tiling.hpp"
#include "view/memory_view.hpp"

namespace wb::picture {

// In rising order of how much it must be seen when many cells share a pixel.
enum class Mark : uint8_t { Plain, Untouched, Idle, Lit, Never, Wrong, Several, Stray };

struct CellStyle {
    Mark mark = Mark::Plain;
    Colour fill = kClear;
    Colour earlier = kClear;  // for Several: that of the first writer
    uint32_t times = 0;       // written, if more than once
    bool differs = false;     // from the expected result, whatever its mark
};

struct Labels {
    std::string main, detail;  // the detail only where there is room
    std::string index;         // before the detail, where there is room for both
};

class Painter {
public:
    virtual ~Painter() = default;

    virtual CellStyle style(uint64_t item) const = 0;
    virtual Labels labels(uint64_t item) const = 0;
    virtual std::string widest_label() const = 0;
    // The item with the highest mark in a run of them. Only asked if `has_marks`.
    virtual uint64_t worst(uint64_t first, uint64_t /*count*/) const { return first; }
    virtual bool has_marks() const { return false; }

    virtual view::Selection selection(uint64_t item) const = 0;
    virtual view::Selection tile_selection(uint32_t /*tile*/) const { return {}; }
    // Given a cell's or a thread's number, whichever this section shows.
    virtual std::optional<uint64_t> item(int64_t number) const = 0;
    virtual std::string tile_caption(uint32_t /*tile*/) const { return {}; }
};

// Cells that have a line round them, in rising order.
struct Outline {
    std::vector<int64_t> cells;
    Colour colour = kClear;
    bool is_bold = false;
};

struct Section {
    std::string caption;
    Tiling tiling;
    std::shared_ptr<const Painter> painter;
    Length left, top;
    bool is_problem = false;
    bool framed = false;        // each tile has an outline
    bool captioned = false;     // each tile has room above it for a caption
    uint32_t group = 0;         // runs of this many items in a tile have an outline; 0 for none
    uint32_t row_step = 0;      // rows and columns are numbered, the rows in steps of this; 0 for no numbers
    bool seamless = false;      // an image: drawn with no gaps or labels until zoomed far in
    std::string memory;         // the name of the array that it shows, if it shows one
    std::string label;          // to its left
    uint32_t first_number = 0;  // of its columns
    double scale = 1;           // of its cells against the scene's. `left` and `top` count its own.
    std::vector<Outline> outlines;
};

// A curve from one cell to another. At the left or right it ends at the edge of the section, level with the cell.
struct Link {
    enum class Side : uint8_t { Top, Bottom, Left, Right };
    struct End {
        size_t section = 0;
        uint64_t item = 0;
        Side side = Side::Top;
    };

    End from, to;
    Colour colour = kClear;
};

// In ems.
struct SizeInEms {
    double width = 0, height = 0;
    bool operator==(const SizeInEms&) const = default;
};

struct Scene {
    std::vector<Section> sections;
    bool of_threads = false;
    std::vector<Link> links;

    uint64_t count() const;
    // The size of a cell, in ems, at which everything just fits.
    SizeInEms fit(SizeInEms room) const;
    SizeInEms extent(SizeInEms cell) const;
};

inline constexpr double kCaptionEms = 1.5, kNumbersEms = 1.1;

// Of the scenes that `make` gives for each of `choices`, the one with the largest cells.
template <class Choice, class Make>
Scene best_fit(SizeInEms room, const std::vector<Choice>& choices, Make&& make) {
    Scene best;
    double largest = -1;
    for (const Choice& choice : choices) {
        Scene scene = make(choice);
        const SizeInEms cell = scene.fit(room);
        if (cell.width * cell.height <= largest * 1.02) continue;
        largest = cell.width * cell.height;
        best = std::move(scene);
    }
    return best;
}

}  // namespace wb::picture
