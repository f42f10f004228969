// A way of looking at a launch: which memory, in which colours, at which step, and with what pinned.
#pragma once

#include "view/memory_view.hpp"

namespace wb::view {

// The last two need a GPU.
enum class ColourBy : uint8_t { Block, Thread, Warp, Writes, Order, Value, Multiprocessor, Agreement };
inline constexpr std::array<std::string_view, 8> kColourNames = {"block", "thread", "warp",           "writes",
                                                                 "order", "value",  "multiprocessor", "agreement"};
inline bool needs_gpu(ColourBy by) { return by >= ColourBy::Multiprocessor; }

// The views under Go deeper. The timeline comes beneath the grids, and the others take their place.
enum class DetailView : uint8_t { None, Timeline, Counters, Occupancy, Ptx, Race };

struct ViewOptions {
    ColourBy colour = ColourBy::Block;
    replay::MemoryRef memory;  // one with no name leaves the choice open
    bool flat = false;
    DetailView detail = DetailView::None;
    size_t step = 0;  // on the timeline; or, for DetailView::Race, which finding
    Selection pinned;
    bool hidden = false;  // the result, so that a room can be asked

    bool operator==(const ViewOptions&) const = default;
};

}  // namespace wb::view
