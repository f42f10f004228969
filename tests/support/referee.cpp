#include "support/referee.hpp"

#include <fmt/ranges.h>

#include "compile/choice.hpp"
#include "compile/desktop/toolchain.hpp"
#include "replay/index_derivation.hpp"
#include "replay/timeline.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

std::string words_of(const std::vector<analysis::Finding>& findings) {
    std::string text;
    for (const analysis::Finding& f : findings)
        text += fmt::format("{}: {} {} {}\n", f.line, f.title, f.message, f.advice);
    return text;
}

void add_results(Referee::Report& report, const Trace& trace) {
    for (const BufferTrace& buffer : trace.buffers) {
        // The last digit may differ, where the mathematics library is used or other products are fused.
        for (const double value : values_of(buffer))
            report["values"] +=
                buffer.spec.type >= Scalar::Float ? fmt::format("{:.4g}\n", value) : fmt::format("{}\n", value);
        report["writers"] += fmt::format("{}\n", fmt::join(buffer.writer, "\n"));
    }
    report["values"] += trace.output;
    const analysis::MemoryCounters c = analysis::total_counters(trace);
    report["counters"] =
        fmt::format("loads {} {}, stores {} {}, conflicts {} {}", c.global_load_requests, c.global_load_sectors,
                    c.global_store_requests, c.global_store_sectors, c.shared_load_conflicts, c.shared_store_conflicts);
}

void add_replays(Referee::Report& report, const launch::DebugRun& debug_run) {
    constexpr uint64_t kMostSteps = 2'000'000;  // of the engine, which keeps the test short
    report["findings"] = words_of(debug_run.findings);
    for (const analysis::Note& note : debug_run.notes) report["findings"] += note.title + "\n";
    const Trace& trace = debug_run.of->traced.trace;
    if (trace.steps > kMostSteps) return;
    const replay::Timeline timeline = replay::record_timeline(debug_run.input);
    for (const replay::Step& step : timeline.steps)
        report["steps"] +=
            fmt::format("line {} warp {} lanes {:x}\n", step.line, step.first_thread / kWarpSize, step.lanes);
    report["divergence"] = std::to_string(timeline.divergent_warps());
    for (const BufferTrace& buffer : trace.buffers)
        if (const auto writer = std::ranges::find_if(buffer.writer.rbegin(), buffer.writer.rend(),
                                                     [](ThreadNumber t) { return t != kNoThread; });
            writer != buffer.writer.rend())
            for (const auto& index :
                 replay::derive_indices(debug_run.input, {buffer.spec.name}, *writer, std::nullopt, 1))
                report["indices"] += fmt::format("{}: {}\n", index.line, index.text());
}

// The first lines that differ.
std::string difference_of(const std::string& nvidia, const std::string& clang) {
    const std::vector<std::string_view> theirs = split(nvidia, '\n'), ours = split(clang, '\n');
    const auto [their, our] = std::ranges::mismatch(theirs, ours);
    const auto shown = [](auto from, auto end) {
        return fmt::format("{}", fmt::join(from, from + std::min<ptrdiff_t>(end - from, 3), " | "));
    };
    return fmt::format("at {}\n  NVIDIA: {}\n  clang:  {}", their - theirs.begin(), shown(their, theirs.end()),
                       shown(our, ours.end()));
}

}  // namespace

WithClang::WithClang(bool chosen) : before_(compile::is_clang_chosen()) {
    if (compile::Toolchain::find().clang.empty()) skip_without_tool("clang 22 is not installed");
    compile::choose_clang(chosen);
}

WithClang::~WithClang() { compile::choose_clang(before_); }

Referee::Side Referee::Tools::run(const launch::LaunchConfig& config, bool with_clang) {
    const WithClang choice(with_clang);
    if (!build || build->request.source != config.source ||
        (!config.kernel.empty() && signature::find_kernel(build->kernels, config.kernel) == nullptr))
        build = launch::build(compiler(), config.source, config.kernel);
    Side side{launcher.launch(build, config)};
    const launch::LaunchResult& result = *side.result;
    if (build->module) CHECK(compile::is_translated(build->module->text) == with_clang);
    side.report["status"] = fmt::format("{} {}", static_cast<int>(result.status), result.refusal);
    if (!result.ran()) return side;
    side.report["signature"] =
        fmt::format("{} at {}: {} {}", result.kernel->symbol, result.kernel->line, result.arguments, result.variables);
    side.report["first findings"] = summary_of(result.findings);
    add_results(side.report, result.traced.trace);
    side.debug_run = debug_runner.debug_run(side.result);
    add_replays(side.report, *side.debug_run);
    return side;
}

Referee::Side Referee::compare(const launch::LaunchConfig& config, const std::vector<std::string>& excused) {
    const Side theirs = nvidia_.run(config, false);
    Side ours = clang_.run(config, true);
    const std::string name = config.source.name + " " + config.kernel;
    for (const auto& [aspect, text] : theirs.report) {
        if (aspect != "status" && (!ours.result->ran() || std::ranges::count(excused, aspect) != 0)) continue;
        const bool same = text == ours.report[aspect];
        CHECK_MESSAGE(same,
                      fmt::format("{}: {} {}\n{}", name, aspect, same ? "" : difference_of(text, ours.report[aspect]),
                                  ours.result->ran() ? "" : ours.result->build->log));
    }
    return ours;
}

}  // namespace wb::test
