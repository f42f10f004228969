// The parts of a report that come from replays: what the window shows under Go deeper.
#pragma once

#include "cli/commands.hpp"
#include "cli/problems.hpp"
#include "launch/debug_run.hpp"
#include "replay/timeline.hpp"
#include "trace/limits.hpp"
#include "view/memory_view.hpp"

namespace wb::cli {

struct DetailReport {
    Json json = Json::object();
    std::string text;
    view::MemoryViewPointer memory;  // null unless it was asked for
    // Likewise. The steps are printed one by one, since millions of them would take gigabytes as text or as JSON.
    std::shared_ptr<const replay::Timeline> timeline;
    // For an export: the cell or thread that was asked about, and for a thread the moment on the timeline.
    view::Selection pinned;
    std::optional<size_t> position;
};

// Throws InputError for a memory, cell or GPU that there is not.
DetailReport detail_of(const launch::DebugRun& debug_run, const DetailOptions& options);

}  // namespace wb::cli
