// A way of looking at a launch: which memory, in which colours, at which step, and with what pinned.
#pragma once

#include "replay/timeline.hpp"
#include "view/expected.hpp"
#include "view/memory_view.hpp"

namespace wb::view {

// The last two need a GPU.
enum class ColourBy : uint8_t { Block, Thread, Warp, Writes, Order, Value, Multiprocessor, Agreement };
inline constexpr std::array<std::string_view, 8> kColourNames = {"block", "thread", "warp",           "writes",
                                                                 "order", "value",  "multiprocessor", "agreement"};
inline bool needs_gpu(ColourBy by) { return by >= ColourBy::Multiprocessor; }

// The views under Go deeper. The timeline comes beneath the grids, and the others take their place.
enum class DetailView : uint8_t { None, Timeline, Counters, Occupancy, Ptx, Race };

// Automatic is all memory for a kernel with several arrays, and otherwise the one array.
enum class Layout : uint8_t { Automatic, AllMemory, OneArray, Rounds };
inline constexpr std::array<std::string_view, 4> kLayoutNames = {"automatic", "all", "one", "rounds"};

// What stands in the cells. Automatic is the values, unless they are only the indices.
enum class CellContent : uint8_t { Automatic, Values, Indices, Image };
inline constexpr std::array<std::string_view, 4> kContentNames = {"automatic", "values", "indices", "image"};

struct ViewOptions {
    ColourBy colour = ColourBy::Block;
    replay::MemoryRef memory;  // one with no name leaves the choice open
    bool flat = false;
    DetailView detail = DetailView::None;
    size_t step = 0;  // on the timeline; or, for DetailView::Race, which finding
    Selection pinned;
    bool hidden = false;  // the result, so that a room can be asked
    Layout layout = Layout::Automatic;
    CellContent content = CellContent::Automatic;
    bool overlay = false;   // the threads' colours over an image
    std::string reference;  // another kernel of the file, whose result is the expected one
    bool forward = false;   // a pinned cell that is both written and read shows what it affects, and not its sources
    ExpectedResultPointer expected;                       // from a lesson's check; it is never stored
    replay::StepSize step_size = replay::StepSize::Line;  // on the timeline
    std::set<uint32_t> breakpoints;

    bool operator==(const ViewOptions&) const = default;
};

}  // namespace wb::view
