#include "analysis/formatting.hpp"
#include "cli/problems.hpp"
#include "cli/report.hpp"

namespace wb::cli {
namespace {

using Status = launch::LaunchResult::Status;

void say(const std::string& text) { fmt::print("{}\n", without_emphasis(text)); }

// The first rows of a buffer's values. A dot has none, and a star was written by several threads.
void print_memory_view(const view::MemoryView& memory_view) {
    constexpr size_t kColumns = 16, kRows = 12;
    const BufferTrace& buffer = memory_view.buffer;
    say("\n" + memory_view.summary);
    const Dim3 extent = buffer.spec.extent;
    const size_t columns = extent.rank() > 1 && extent.x <= kColumns ? extent.x : kColumns;
    std::vector<std::string> texts(std::min(buffer.spec.cells(), columns * kRows));
    size_t width = 0;
    for (size_t cell = 0; cell < texts.size(); ++cell) {
        texts[cell] = (buffer.contested[cell] != 0 ? "*" : "") +
                      (memory_view.has_value(cell) ? memory_view.format_value(cell) : ".");
        width = std::max(width, texts[cell].size());
    }
    for (size_t cell = 0; cell < texts.size(); ++cell)
        fmt::print(" {:>{}}{}", texts[cell], width, (cell + 1) % columns == 0 || cell + 1 == texts.size() ? "\n" : "");
    if (texts.size() < buffer.spec.cells()) say(tr(" and {} more", format_count(buffer.spec.cells() - texts.size())));
    if (memory_view.coverage.contested != 0)
        say(memory_view.reads() ? tr(" * read by several threads") : tr(" * written by several threads"));
}

void print_steps(const replay::Timeline& timeline) {
    fmt::print("\n");
    for (size_t i = 0; i < timeline.steps.size(); ++i)
        fmt::print("{:6} {}\n", i + 1, timeline.describe(timeline.steps[i]));
    if (timeline.cut_short) say(tr("Later steps are not kept."));
}

void print_launch(const Report& report) {
    const launch::CountedTrace& traced = report.shown();
    if (report.detail.memory) print_memory_view(*report.detail.memory);
    for (size_t i = 0; i < traced.coverage.size() && !report.detail.memory; ++i)
        if (traced.coverage[i].touched() || traced.coverage.size() == 1)
            print_memory_view(*view::memory_view_of(nullptr, traced, i));
    if (const std::string& output = report.result->traced.trace.output; !output.empty())
        fmt::print("\n{}\n{}", tr("The kernel printed:"), output);
    for (const analysis::Finding& f : report.findings)
        say(tr("\n{}, line {}\n  {}\n  {}", f.title, f.line, f.message, f.advice));

    for (const analysis::Note& note : report.notes)
        say(note.line == 0 ? tr("\nNote: {}\n  {}", note.title, note.message)
                           : tr("\nNote: {}, line {}\n  {}", note.title, note.line, note.message));
    if (!report.all_clear.empty()) say("\n" + report.all_clear);
    if (report.detail.timeline) print_steps(*report.detail.timeline);
    fmt::print("{}", report.detail.text);
    const analysis::MemoryCounters c = analysis::total_counters(report.result->traced.trace);
    say(
        tr("\nModelled from the PTX. Global loads: requests {}, sectors {}. Global stores: requests {}, sectors {}. "
           "Bank conflicts: {}.",
           format_count(c.global_load_requests), format_count(c.global_load_sectors),
           format_count(c.global_store_requests), format_count(c.global_store_sectors),
           format_count(c.shared_load_conflicts + c.shared_store_conflicts)));
    say(tr("Simulated on this CPU in {:.2f} ms, which says nothing of a GPU's speed.", report.launch_ms));
    if (report.device && report.on_gpu) say(tr("On the {}: {}", report.device->name, report.on_gpu->summary()));
}

}  // namespace

void print_text(const Report& report) {
    const launch::LaunchResult& result = *report.result;
    const launch::Build& build = *result.build;
    print_problems(build.explanation, build.request.source.text);
    if (result.status == Status::CompileError) return say(tr("The compiler said:\n{}", trimmed(build.log)));
    if (result.status == Status::Unsupported)
        return say(result.refusal_line != 0 ? tr("Line {}: {}", result.refusal_line, result.refusal) : result.refusal);

    say(launch::launch_line(result).text());
    for (size_t i = 0; report.inferred && i < result.arguments.size(); ++i)
        say(tr("  inferred for {}: --arg '{}'", result.kernel->parameters[i].name, result.arguments[i]));
    for (const auto& [name, contents] : result.variables)
        if (report.inferred) say(tr("  inferred for {0}: --symbol '{0}={1}'", name, contents));
    if (result.ran()) return print_launch(report);
    const analysis::IllegalLaunch& illegal = result.illegal;
    if (build.request.source.is_opencl())
        return say(tr("OpenCL refuses this launch: {}.\n{}\nThe nearest legal shape is {}.", illegal.opencl_error,
                      illegal.limit, launch::launch_line(illegal.nearest, 0, Dialect::OpenCl).text()));
    say(tr("CUDA refuses this launch: {} ({}).\n{}\nThe nearest legal shape is <<<{}, {}>>>.", illegal.kErrorName,
           illegal.kErrorText, illegal.limit, analysis::format_dim3(illegal.nearest.grid),
           analysis::format_dim3(illegal.nearest.block)));
}

}  // namespace wb::cli
