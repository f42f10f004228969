#include "support/referee.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "compile/choice.hpp"
#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "replay/index_derivation.hpp"
#include "replay/timeline.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

using Aspects = std::map<std::string, std::string>;

bool is_listed(const std::string& name, const std::string& aspect) {
    static const std::string table = platform::read_text("data/referee/differences.txt", limits::kSourceBytes);
    return RE2::PartialMatch(table, fmt::format(R"((?m)^{}: (.*, )?{}\b)", RE2::QuoteMeta(name), aspect));
}

// The last digits may differ, where the mathematics library is used or other products are fused.
void add_values(Aspects& theirs, Aspects& ours, const BufferTrace& their, const BufferTrace& our) {
    const std::vector<double> a = values_of(their), b = values_of(our);
    const double tolerance = their.spec.type >= Scalar::Float ? 1e-5 : 0;
    const auto [x, y] = std::ranges::mismatch(a, b, [&](double p, double q) {
        return p == q || (std::isnan(p) && std::isnan(q)) || std::abs(p - q) <= tolerance * std::max(std::abs(p), 1.0);
    });
    if (x != a.end() && y != b.end()) {
        theirs["values"] += fmt::format("{}[{}] = {}\n", their.spec.name, x - a.begin(), *x);
        ours["values"] += fmt::format("{}[{}] = {}\n", our.spec.name, y - b.begin(), *y);
    }
    if (std::ranges::equal(their.writer, our.writer)) return;
    theirs["writers"] += fmt::format("{}\n", fmt::join(their.writer, "\n"));
    ours["writers"] += fmt::format("{}\n", fmt::join(our.writer, "\n"));
}

// A line is one step, however many jumps it has. A warp's first step is on the kernel's heading.
std::string steps_of(const replay::Timeline& timeline) {
    std::vector<replay::Step> steps;
    std::set<ThreadNumber> started;
    for (size_t i = 0; i < timeline.steps.size(); ++i) {
        const replay::Step& step = timeline.steps[i];
        if (started.insert(step.first_thread).second) continue;
        if (steps.empty() || steps.back().line != step.line || steps.back().first_thread != step.first_thread)
            steps.push_back(step);
        steps.back().lanes |= step.lanes;
    }
    std::string text;
    for (const replay::Step& step : steps)
        text += fmt::format("line {} warp {} lanes {:x}\n", step.line, step.first_thread / kWarpSize, step.lanes);
    return text;
}

// The names, numbers and signs in the index of each buffer's last written cell. nvcc puts them into another order.
std::string indices_of(const launch::DebugRun& debug_run) {
    static const RE2 term(R"(([\w.]+|[^\s()]))");
    std::string text;
    for (const BufferTrace& buffer : debug_run.of->traced.trace.buffers) {
        size_t end = buffer.writer.size();
        while (end != 0 && buffer.writer[end - 1] == kNoThread) --end;
        if (end == 0) continue;
        for (const auto& index :
             replay::derive_indices(debug_run.input, {buffer.spec.name}, buffer.writer[end - 1], end - 1, 1)) {
            std::multiset<std::string> terms;
            std::string_view rest = index.names;
            for (std::string each; RE2::FindAndConsume(&rest, term, &each);) terms.insert(each);
            text += fmt::format("line {}: {}\n", index.line, fmt::join(terms, " "));
        }
    }
    return text;
}

Aspects aspects_of(const Referee::Side& side, bool ends, bool is_short) {
    const launch::LaunchResult& result = *side.result;
    const launch::DebugRun& debug_run = *side.debug_run;
    // clang's own back end places an OpenCL kernel at its brace.
    const uint32_t line = result.build->module->opencl ? 0 : result.kernel->line;
    Aspects aspects = {{"signature", fmt::format("{} at {}: {} {} {}", result.kernel->symbol, line,
                                                 result.kernel->parameter_names(), result.arguments, result.variables)},
                       {"false alarms", debug_run.findings.empty() ? summary_of(result.findings) : ""},
                       {"findings", summary_of(debug_run.findings)}};
    for (const analysis::Note& note : debug_run.notes) aspects["findings"] += "\n" + note.title;
    if (!ends) return aspects;
    for (const analysis::Finding& f : debug_run.findings)
        aspects["wording"] += fmt::format("{}\n{}\n{}\n", f.title, f.message, f.advice);
    aspects["values"] = result.traced.trace.output;
    const analysis::MemoryCounters c = analysis::total_counters(result.traced.trace);
    aspects["counters"] =
        fmt::format("loads {} {}, stores {} {}, conflicts {} {}", c.global_load_requests, c.global_load_sectors,
                    c.global_store_requests, c.global_store_sectors, c.shared_load_conflicts, c.shared_store_conflicts);
    if (!is_short) return aspects;
    const replay::Timeline timeline = replay::record_timeline(debug_run.input);
    aspects["steps"] = steps_of(timeline);
    aspects["divergence"] = std::to_string(timeline.divergent_warps());
    aspects["indices"] = indices_of(debug_run);
    return aspects;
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

Referee::Side Referee::run(const launch::LaunchConfig& config, bool with_clang) {
    const WithClang choice(with_clang);
    Tools& tools = tools_[{config.source.name + config.source.text, with_clang}];
    if (!tools.build ||
        (!config.kernel.empty() && signature::find_kernel(tools.build->kernels, config.kernel) == nullptr))
        tools.build = launch::build(compiler(), config.source, config.kernel);
    if (tools.build->module) CHECK(compile::is_translated(tools.build->module->text) == with_clang);
    Side side{tools.launcher.launch(tools.build, config)};
    if (side.result->ran()) side.debug_run = tools.debug_runner.debug_run(side.result);
    return side;
}

Referee::Side Referee::compare(const std::string& name, const launch::LaunchConfig& config) {
    constexpr uint64_t kMostSteps = 50'000;  // of the engine, in a launch that is replayed
    const Side nvidia = run(config, false);
    Side clang = run(config, true);
    INFO(name, " ", clang.result->refusal, clang.result->ran() ? "" : clang.result->build->log);
    CHECK(clang.result->status == nvidia.result->status);
    CHECK(clang.result->build->kernel_names == nvidia.result->build->kernel_names);
    if (!nvidia.result->ran() || !clang.result->ran()) return clang;
    CHECK((clang.debug_run->as_written || !nvidia.debug_run->as_written));

    // What an endless loop has done when it is stopped depends on the number of its instructions.
    const Trace& trace = nvidia.result->traced.trace;
    const bool ends = std::ranges::count(trace.faults, FaultKind::EndlessLoop, &Fault::kind) == 0,
               is_short = trace.steps <= kMostSteps;
    Aspects theirs = aspects_of(nvidia, ends, is_short), ours = aspects_of(clang, ends, is_short);
    for (size_t i = 0; ends && i < trace.buffers.size(); ++i)
        add_values(theirs, ours, trace.buffers[i], clang.result->traced.trace.buffers.at(i));
    if (steps_ == Steps::Ignored) theirs.erase("steps");
    for (const auto& [aspect, text] : theirs) {
        const bool agrees = text == ours[aspect] || is_listed(name, aspect);
        CHECK_MESSAGE(agrees, fmt::format("{}: {} {}", name, aspect, agrees ? "" : difference_of(text, ours[aspect])));
    }
    return clang;
}

}  // namespace wb::test
