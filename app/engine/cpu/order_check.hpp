// Whether a launch without races still leaves values that depend on the order in which its atomics land.
#pragma once

#include "engine/cpu/engine.hpp"

namespace wb::cpu {

struct OrderDependence {
    uint32_t line = 0;  // of the atomic
    bool adds_floats = false;

    void serialize(auto& a) { a(line, adds_floats); }
};

// Runs the launch again with another seed, and compares with `first`. Nothing if they agree, or if it does not end.
// A launch that runs in place has its memory compared by `differs`.
std::optional<OrderDependence> find_order_dependence(const Program& program, Launch launch, const Trace& first,
                                                     RunOptions options = {}, const std::function<bool()>& differs = {});

}  // namespace wb::cpu
