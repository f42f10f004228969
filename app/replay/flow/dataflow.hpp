// Where a cell's value came from, what a cell affects, and what a thread read and wrote.
//
// One replay of the whole launch comes first. It keeps its FlowGraph if that is small, and then a question is only a
// sweep over the graph. Otherwise each question replays the blocks that used its cell, if blocks are independent.
#pragma once

#include <set>

#include "analysis/write_index.hpp"
#include "replay/flow/block_usage.hpp"
#include "replay/flow/flow_graph.hpp"

namespace wb::replay {

struct CellRef {
    size_t array = 0;
    uint32_t cell = 0;
    uint32_t block = 0;              // whose copy, of a shared array
    std::optional<uint32_t> writes;  // the value that it had after so many; nothing for its last
};

// The cells that an answer names, for each array.
struct RelatedCells {
    struct SharedVersion {
        uint32_t block = 0, cell = 0, writes = 0;
        auto operator<=>(const SharedVersion&) const = default;
    };
    // Each list rises. For sources, `read` are values from before the launch, and `written` those made on the way.
    struct OfArray {
        std::vector<int64_t> read, written;
        std::vector<SharedVersion>
            shared;  // in the place of `written`, where values are followed through shared memory
    };

    std::vector<OfArray> arrays;
    std::set<std::pair<uint32_t, uint32_t>> links;  // values go from the first array straight to the second
};

class Dataflow {
public:
    explicit Dataflow(ReplayInput input, const std::stop_token& cancel = {});

    const ReplayInput& input() const { return input_; }
    const std::vector<Array>& arrays() const { return arrays_; }
    const BlockUsage& usage() const { return usage_; }
    // For a replay that needs only this block. It runs the others too if they matter.
    ReplayInput input_for(uint32_t block) const;

    // These two throw Unsupported if there are too many operations to follow.
    RelatedCells sources_of(const CellRef& cell, const std::stop_token& cancel = {}) const;
    // The last values that were computed from it. A cell in global memory stands for its value before the launch.
    RelatedCells effects_of(const CellRef& cell, const std::stop_token& cancel = {}) const;
    // Of threads in one block.
    RelatedCells accesses_of(analysis::ThreadRange threads, const std::stop_token& cancel = {}) const;

private:
    enum class Direction : uint8_t { Back, Forward };

    RelatedCells follow(const CellRef& cell, Direction direction, const std::stop_token& cancel) const;
    void sweep(const FlowGraph& graph, const CellRef& cell, Direction direction, RelatedCells& found) const;

    ReplayInput input_;
    std::vector<Array> arrays_;
    BlockUsage usage_;
    std::optional<FlowGraph> whole_;
};

inline constexpr size_t kMaxFlowBytes = size_t{128} << 20;
[[noreturn]] void refuse_long_flow();

}  // namespace wb::replay
