// One block's memory, drawn once for each round, with links from sources to results. A reduction or a scan then shows
// its own tree.
//
// A round is a stretch between barriers. If values within one stretch are computed from each other, as in a warp's last
// steps, each link of that chain is a round of its own. Arrays that feed each other, such as the two of a scan, are
// drawn together, and the values that threads give to shuffles count as one more array, with a cell for each thread.
#pragma once

#include "replay/flow/dataflow.hpp"

namespace wb::replay {

struct Rounds {
    static constexpr size_t kMaxRows = 48;
    static constexpr uint32_t kMaxColumns = 2048;
    static constexpr std::string_view kShuffles = "shuffles";  // as the name of an array

    struct Place {
        uint32_t row = 0, column = 0;
        auto operator<=>(const Place&) const = default;
    };
    struct Cell {
        std::string value;                // empty if it has none
        ThreadNumber writer = kNoThread;  // in this round
    };
    struct Row {
        MemoryRef memory;
        std::string label;  // "d = 8", from the source's own loop, or else "round 2"
        uint32_t first_cell = 0;
        std::vector<Cell> cells;
        bool is_computed = false;  // from an earlier row

        bool is_shuffle() const { return memory.name == kShuffles; }
    };
    // `from` is the last row that shows the value, and `origin` the one that made it.
    struct Link {
        Place from, to, origin;
        auto operator<=>(const Link&) const = default;
    };
    // All that one cell was computed from.
    struct Tree {
        std::set<Place> cells;
        size_t leaves = 0, rounds = 0;
    };

    Shape shape;
    uint32_t block = 0;
    std::vector<std::string> choices;  // one array of each group that can be drawn, the richest first
    std::string chosen;
    std::vector<Row> rows;
    std::vector<Link> links;  // rising by `to`
    bool cut_short = false;

    Tree tree_of(Place result) const;
    std::optional<Place> last_write(const std::string& array, int64_t cell) const;
    std::optional<Place> richest() const;  // the cell that comes from the most
};

// `wanted` names an array of the group to draw. Throws Unsupported if there are too many operations to follow.
Rounds rounds_of(const Dataflow& flow, uint32_t block, const std::string& wanted, const std::stop_token& cancel = {});

// Whether a kernel has anything that makes rounds.
bool may_have_rounds(const cpu::Program& program);

}  // namespace wb::replay
