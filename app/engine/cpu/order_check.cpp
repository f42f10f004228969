#include "engine/cpu/order_check.hpp"

namespace wb::cpu {
namespace {

// Integer sums, minima and the like come to the same in any order, as long as nobody looks at the old value.
std::optional<OrderDependence> first_sensitive_atomic(const Program& program) {
    for (const Function& function : program.functions)
        for (const ptx::Instruction& in : function.source->body)
            if ((in.opcode == "atom" || in.opcode == "red") && in.types().at(0).is_float())
                return OrderDependence{in.line, true};
    for (const Site& site : program.sites)
        if (site.access == Access::Atomic && (site.polls || !site.consumed)) return OrderDependence{site.line};
    return std::nullopt;
}

}  // namespace

std::optional<OrderDependence> find_order_dependence(const Program& program, Launch launch, const Trace& first,
                                                     RunOptions options, const std::function<bool()>& differs) {
    // One sum may well round to the same in two orders, so a short launch gets more tries.
    constexpr uint64_t kShort = 2'000'000;
    const std::optional<OrderDependence> found = first_sensitive_atomic(program);
    launch.checks = launch.records = false;
    options.step_budget = std::min(options.step_budget, 2 * first.steps + kShort);
    options.extends_budget = false;
    Engine engine;
    Trace other;
    for (int tries = first.steps < kShort ? 3 : 1; found && tries > 0; --tries) {
        ++launch.seed;
        engine.run(program, launch, other, options);
        if (!other.faults.empty() || options.cancel.stop_requested()) break;
        if (differs && differs()) return found;
        for (size_t i = 0; i < first.buffers.size(); ++i)
            if (first.buffers[i].bytes != other.buffers[i].bytes) return found;
        for (const auto& [name, bytes] : first.symbols)
            if (!name.starts_with('(') && other.symbols[name] != bytes) return found;
    }
    return std::nullopt;
}

}  // namespace wb::cpu
