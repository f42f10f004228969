// All the memory of a launch at one moment: every array that the kernel uses, with one block's shared arrays.
#pragma once

#include "replay/flow/dataflow.hpp"
#include "view/memory_view.hpp"

namespace wb::view {

struct Overview {
    struct Entry {
        MemoryViewPointer view;
        bool is_written = false, is_read = false;  // at some time in the launch
    };

    std::vector<Entry> arrays;
    uint32_t block = 0;

    const Entry* find(const std::string& name) const;
};
using OverviewPointer = std::shared_ptr<const Overview>;

// The buffers as the launch left them, which takes no replay.
Overview overview_of(const launch::LaunchResultPointer& result);
// After `position` steps, or at the end. With no `block`, it is the one that took the last step, or else the first.
Overview overview_of(const launch::LaunchResultPointer& result, const replay::Dataflow& flow,
                     std::optional<uint32_t> block, std::optional<size_t> position, const std::stop_token& cancel = {});
// The same arrays before anything has run.
Overview blank_overview(const Overview& overview);

// The block that a selection belongs to. For a cell in global memory that is its last writer's.
std::optional<uint32_t> block_of(const Selection& selection, const launch::LaunchResult& result);

}  // namespace wb::view
