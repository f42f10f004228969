// A launch with the way of looking at it and a few words: an example, a step of a lesson, or an item of a teacher's
// list. All of them are written with the same keys, which docs/workbook-files.md lists.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "platform/data_file.hpp"
#include "workbook/setup.hpp"
#include "workbook/sheet.hpp"

namespace wb::workbook {

// The last two need a GPU.
enum class ColourBy : uint8_t { Block, Thread, Warp, Writes, Order, Value, Multiprocessor, Agreement };
inline constexpr std::array<std::string_view, 8> kColourNames = {"block", "thread", "warp",           "writes",
                                                                 "order", "value",  "multiprocessor", "agreement"};
inline bool needs_gpu(ColourBy by) { return by >= ColourBy::Multiprocessor; }

// What the stage shows. The timeline comes beneath the grids, and the others take their place.
enum class Depth : uint8_t { None, Timeline, Counters, Occupancy, Ptx, Race };

struct View {
    ColourBy colour = ColourBy::Block;
    replay::Memory memory;  // one with no name leaves the choice open
    bool flat = false;
    Depth depth = Depth::None;
    size_t step = 0;  // on the timeline; or, for Depth::Race, which finding
    Focus pinned;
    bool hidden = false;  // the result, so that a room can be asked

    bool operator==(const View&) const = default;
};

struct Slide {
    std::string label;
    std::string point;  // what to look for
    Setup setup;
    View view;

    // Any other caption waits for the answer, which it may give away.
    bool asks() const { return view.hidden && point.ends_with('?'); }
    bool operator==(const Slide&) const = default;
};

// `base` with what the table changes, but for the source. `own_keys` are the others that the table may have.
Slide read_slide(const platform::DataTable& table, Slide base, std::vector<std::string_view> own_keys = {});
// The lines of a table that `read_slide` reads back.
std::string slide_keys(const Slide& slide);

}  // namespace wb::workbook
