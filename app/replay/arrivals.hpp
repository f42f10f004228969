// Tells the lanes that come to a statement from those that go on with it, as after a call, after a branch within it,
// or at the test of a `for` that follows its increment. Each turn of a loop that lies within one line comes to it anew.
// These are the places where variables.hpp counts a visit or a turn, found quickly enough for all threads at once.
#pragma once

#include <map>

#include "engine/cpu/warp.hpp"
#include "replay/replay.hpp"
#include "replay/step_log.hpp"

namespace wb::replay {

class Arrivals {
public:
    explicit Arrivals(const ReplayInput& input);

    void running(const cpu::Warp& warp, const cpu::Op& op);
    // Once all the operations of `step` have run, fills in its statement and its arriving lanes.
    void finish(Step& step);

private:
    struct Site {
        uint32_t statement = 0;  // 0 if the operation only joins branches
        uint32_t call = 0;       // which of the calls that were inlined into its function it is in
    };
    struct Place {
        uint32_t statement = 0;
        uint32_t first = 0, last = 0;  // the operations at which the lane came to it, and that it ran last
    };

    const cpu::Program* program_;
    std::vector<Site> sites_;                                                    // for each operation
    std::map<const cpu::Frame*, std::map<uint32_t, cpu::Lanes<Place>>> places_;  // the engine reuses its frames
    const cpu::Frame* start_frame_ = nullptr;  // null until the step has run some of a statement
    uint32_t start_ = 0, latest_ = 0;
};

}  // namespace wb::replay
