// One launch of a search, and what is learnt from it.
#include <algorithm>

#include "launch/arguments.hpp"
#include "launch/guess/search.hpp"

namespace wb::launch::guess {
namespace {

using signature::Parameter;

// Work is counted, not timed, so that every computer opens a file with the same launch.
constexpr uint64_t kTrialSteps = 400'000, kMaxWork = 24'000'000, kWorkOfAnyTrial = 200'000;
constexpr uint64_t kLeastRoom = 32'768, kMostRoom = 1 << 21;

}  // namespace

bool Search::is_spent() const { return work_ > kMaxWork || cancel_.stop_requested(); }

bool Search::is_ours(const Parameter& pointer) const {
    return is_pointer(pointer) && start.origin.is_guess(pointer.name);
}

// Counting from 0 is no good for a divisor.
std::string Search::fill_for(const Parameter& pointer) const {
    const std::string inferred = infer_argument(pointer, {}), fill = inferred.substr(inferred.find(']') + 1);
    const bool divides = clues_.has_run({"/", pointer.name, "["}) || clues_.has_run({"%", pointer.name, "["});
    return divides && fill == "=iota" ? "=random(1,7)" : fill;
}

LaunchResultPointer Search::run(LaunchConfig config) {
    config.step_budget = kTrialSteps;
    config.checks = true;
    const LaunchResultPointer result = launcher_.launch(build_, config, cancel_);
    work_ += kWorkOfAnyTrial + (result->ran() ? result->traced.trace.steps : 0);
    for (const analysis::Coverage& coverage : result->traced.coverage) work_ += coverage.cells / 4;
    return result;
}

Trial Search::judge(const GuessedLaunch& launch) {
    const LaunchResultPointer result = run(launch.config);
    Trial trial{launch, result->ran() && !cancel_.stop_requested(), result->findings.size()};
    if (!trial.ran) return trial;
    for (const analysis::Finding& finding : result->findings) {
        const Fault& fault = finding.fault;
        const bool collides = fault.actor.line == fault.other.line && fault.actor.access == fault.other.access;
        const bool is_order =
            (fault.kind == FaultKind::Race && !collides) || fault.kind == FaultKind::BarrierDivergence;
        trial.misfits += is_order ? 0 : 1;
        trial.leaves_shared |= fault.kind == FaultKind::OutOfBounds && fault.space == Space::Shared;
    }
    double used = 0;
    for (const BufferTrace& buffer : result->traced.trace.buffers) {
        const uint64_t touched = buffer.touched.all().size();
        if (touched == 0 && std::ranges::none_of(kernel_.parameters, [&](const Parameter& p) {
                return p.name == buffer.spec.name && p.use.addressed;
            }))
            continue;
        // The data decides how many of a histogram's cells are used.
        trial.coverage += buffer.touched.updated.empty()
                              ? static_cast<double>(touched) / static_cast<double>(buffer.spec.bytes())
                              : 1;
        ++used;
    }
    trial.coverage = used == 0 ? 1 : trial.coverage / used;
    return trial;
}

// How many elements of each buffer the kernel reaches, when each has `room` for more than it should need.
std::map<std::string, uint64_t> Search::reach(LaunchConfig config, uint64_t room) {
    std::map<std::string, uint64_t> reached;
    if (std::ranges::none_of(kernel_.parameters, [&](const Parameter& p) { return is_ours(p); })) return reached;
    for (const Parameter& pointer : kernel_.parameters) {
        if (!is_ours(pointer)) continue;
        const auto given = config.arguments.find(pointer.name);
        const std::string fill =
            given == config.arguments.end() ? fill_for(pointer) : given->second.substr(given->second.find(']') + 1);
        config.arguments[pointer.name] = buffer_text(
            pointer, {{std::to_string(std::clamp(room * pointer.cells_each, kLeastRoom, kMostRoom))}}, fill);
    }
    const LaunchResultPointer result = run(config);
    if (!result->ran() || cancel_.stop_requested()) return reached;
    for (const BufferTrace& buffer : result->traced.trace.buffers) {
        const auto pointer = std::ranges::find(kernel_.parameters, buffer.spec.name, &Parameter::name);
        const uint64_t end = buffer.touched.all().extent().end;
        if (pointer == kernel_.parameters.end() || !is_ours(*pointer) || end == 0) continue;
        const uint64_t element = uint64_t{size_of(pointer->scalar)} * pointer->cells_each;
        reached[pointer->name] = (end + element - 1) / element;
    }
    return reached;
}

}  // namespace wb::launch::guess
