#include "cli/detail.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "analysis/formatting.hpp"
#include "cli/sources.hpp"
#include "cli/variables.hpp"
#include "compile/desktop/toolchain.hpp"
#include "launch/counters.hpp"
#include "launch/occupancy.hpp"
#include "replay/index_derivation.hpp"
#include "replay/schedules.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::cli {
namespace {

using launch::DebugRun;

view::MemoryViewPointer memory_view_named(const DebugRun& debug_run, const std::string& name,
                                          const DetailOptions& options, std::optional<size_t> until) {
    const bool shared = std::ranges::count(memories_of(debug_run.input), replay::MemoryRef{name, 0}) != 0;
    const replay::MemoryRef memory{name, shared ? std::optional(options.in_block) : std::nullopt, options.reads};
    return view::memory_view_of(take_snapshot(debug_run.input, memory, until));
}

Json json_of_parts(const replay::NamedExpression& expression) {
    Json parts = Json::array();
    for (const replay::NamedExpression& part : expression.parts)
        parts.push_back({{"name", part.variable},
                         {"line", part.line},
                         {"expression", part.text()},
                         {"variables", json_of_parts(part)}});
    return parts;
}

std::string text_of_parts(const replay::NamedExpression& expression, const std::string& indent) {
    std::string text;
    for (const replay::NamedExpression& part : expression.parts)
        text += fmt::format("{}{}: {}\n", indent, tr("line {}", part.line), part.text()) +
                text_of_parts(part, indent + "  ");
    return text;
}

void add_why(DetailReport& detail, const DebugRun& debug_run, const DetailOptions& options) {
    constexpr size_t kMaxThreads = 8;
    std::string name;
    int64_t cell = 0;
    if (!RE2::FullMatch(options.why, R"(\s*([^\[\s]+)\s*\[\s*(-?\d+)\s*\]\s*)", &name, &cell))
        throw InputError(tr("--why takes a name and a cell's number, as in data[8], not '{}'.", options.why));
    const view::MemoryViewPointer memory_view = memory_view_named(debug_run, name, options, std::nullopt);
    detail.pinned = memory_view->selection(cell);
    std::vector<int64_t> threads = highlight_of(*memory_view, {view::Selection::Kind::Cell, cell}).threads;
    detail.text += "\n" +
                   tr_count(threads.size(), "{1}[{2}] is reached by {0} thread.", "{1}[{2}] is reached by {0} threads.",
                            name, cell) +
                   "\n";
    threads.resize(std::min(threads.size(), kMaxThreads));
    Json& list = detail.json["why"] = Json::array();
    for (const auto thread : std::vector<ThreadNumber>(threads.begin(), threads.end()))
        for (const replay::IndexDerivation& d :
             derive_indices(debug_run.input, memory_view->memory(), thread, cell, 1)) {
            list.push_back({{"thread", thread},
                            {"line", d.line},
                            {"expression", d.text()},
                            {"as_written", d.as_written.text()},
                            {"variables", json_of_parts(d.as_written)}});
            detail.text += fmt::format("  {}, {}: {}\n", analysis::format_thread(memory_view->trace.shape, thread),
                                       tr("line {}", d.line), d.as_written.text());
            if (!d.as_written.parts.empty())
                detail.text += text_of_parts(d.as_written, "    ") + "    " + tr("In all: {}", d.text()) + "\n";
        }
}

void add_counters(DetailReport& detail, const DebugRun& debug_run, const replay::Timeline& timeline) {
    Json& list = detail.json["counters"] = Json::array();
    detail.text += "\n";
    for (const auto& [number, line] : launch::count_by_line(debug_run.of->traced.trace, timeline).lines) {
        Json accesses = Json::array();
        detail.text += tr("line {}", number) + ": " + launch::describe(line.activity);
        for (const LineTraffic& traffic : line.traffic) {
            const bool shared = traffic.space == Space::Shared;
            accesses.push_back({{"space", shared ? "shared" : "global"},
                                {"access", traffic.access == Access::Read ? "load" : "store"},
                                {"requests", traffic.requests},
                                {shared ? "conflicts" : "sectors", traffic.cost}});
            detail.text += "; " + launch::describe(traffic);
        }
        detail.text += "\n";
        list.push_back({{"line", number},
                        {"warps", line.activity.warps},
                        {"divergent", line.activity.divergent},
                        {"memory", accesses}});
    }
}

void add_schedules(DetailReport& detail, const DebugRun& debug_run) {
    Json& list = detail.json["schedules"] = Json::array();
    for (const analysis::Finding& finding : debug_run.findings) {
        if (finding.fault.kind != FaultKind::Race) continue;
        const replay::Schedules both = two_schedules(debug_run.input, finding.fault);
        detail.text += fmt::format("\n{}\n", without_emphasis(both.summary()));
        Json orders = Json::array();
        for (const replay::Schedule& schedule : both.pair) {
            Json events = Json::array();
            detail.text += fmt::format("  {}\n", schedule.title);
            for (const replay::Schedule::Event& event : schedule.events) {
                events.push_back(event.text);
                detail.text += fmt::format("    {}\n", event.text);
            }
            orders.push_back({{"title", schedule.title}, {"events", events}});
        }
        list.push_back({{"line", finding.line}, {"orders", orders}, {"cells_different", both.differing.size()}});
    }
}

void add_occupancy(DetailReport& detail, const DebugRun& debug_run, const launch::GpuModel& gpu_model) {
    const std::optional<compile::Resources> used = resources_on(gpu_model, *debug_run.of);
    if (!used) throw InputError(compile::why_no_nvcc());
    const launch::Occupancy occupancy = occupancy_of(gpu_model, *used, debug_run.of->launch);
    Json limits = Json::object();
    detail.text += fmt::format("\n{}: {}\n", gpu_model.name, without_emphasis(occupancy.summary()));
    for (const launch::Occupancy::Limit& limit : occupancy.limits) {
        limits[limit.key] = limit.blocks ? Json(*limit.blocks) : Json();
        detail.text += fmt::format("  {}: {}\n", limit.name, limit.detail);
    }
    detail.json["occupancy"] = {
        {"card", gpu_model.name},     {"registers", used->registers},        {"blocks", occupancy.blocks},
        {"warps", occupancy.warps()}, {"most_warps", occupancy.max_warps()}, {"limits", limits}};
}

}  // namespace

DetailReport detail_of(const DebugRun& debug_run, const DetailOptions& options) {
    DetailReport detail;
    if (!options.memory.empty()) detail.memory = memory_view_named(debug_run, options.memory, options, options.until);
    if (!options.why.empty()) add_why(detail, debug_run, options);
    if (!options.sources.empty()) add_sources(detail, debug_run, options);
    if (options.variables) add_variables(detail, debug_run, *options.variables, options.at);
    if (options.steps || options.counters) {
        const auto timeline = std::make_shared<replay::Timeline>(record_timeline(debug_run.input));
        if (options.steps) detail.timeline = timeline;
        if (options.counters) add_counters(detail, debug_run, *timeline);
    }
    if (options.schedules) add_schedules(detail, debug_run);
    if (!options.gpu_model.empty()) add_occupancy(detail, debug_run, launch::gpu_model_named(options.gpu_model));
    if (options.ptx) {
        detail.json["ptx"] = debug_run.of->build->module->text;
        detail.text += "\n" + debug_run.of->build->module->text;
    }
    return detail;
}

}  // namespace wb::cli
