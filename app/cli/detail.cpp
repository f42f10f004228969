#include "cli/detail.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "analysis/naming.hpp"
#include "replay/schedules.hpp"
#include "replay/why.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "workbook/counters.hpp"
#include "workbook/occupancy.hpp"

namespace wb::cli {
namespace {

using workbook::Review;

workbook::SheetPointer sheet_named(const Review& review, const std::string& name, const DetailOptions& options,
                                   std::optional<size_t> until) {
    const bool shared = std::ranges::count(memories_of(review.subject), replay::Memory{name, 0}) != 0;
    const replay::Memory memory{name, shared ? std::optional(options.in_block) : std::nullopt, options.reads};
    return workbook::sheet_of(take_snapshot(review.subject, memory, until, review.of->build->request.source.text));
}

void add_why(Detail& detail, const Review& review, const DetailOptions& options) {
    constexpr size_t kMostThreads = 8;
    std::string name;
    int64_t cell = 0;
    if (!RE2::FullMatch(options.why, R"(\s*([^\[\s]+)\s*\[\s*(-?\d+)\s*\]\s*)", &name, &cell))
        throw InputError(tr("--why takes a name and a cell's number, as in data[8], not '{}'.", options.why));
    const workbook::SheetPointer sheet = sheet_named(review, name, options, std::nullopt);
    std::vector<int64_t> threads = highlight_of(*sheet, {workbook::Focus::Kind::Cell, cell}).threads;
    detail.text += "\n" +
                   tr_count(threads.size(), "{1}[{2}] is reached by {0} thread.", "{1}[{2}] is reached by {0} threads.",
                            name, cell) +
                   "\n";
    threads.resize(std::min(threads.size(), kMostThreads));
    Json& list = detail.json["why"] = Json::array();
    for (const auto thread : std::vector<ThreadNumber>(threads.begin(), threads.end()))
        for (const replay::Derivation& d : derive(review.subject, sheet->memory(), thread, cell, 1)) {
            list.push_back({{"thread", thread}, {"line", d.line}, {"expression", d.text()}});
            detail.text += fmt::format("  {}, {}: {}\n", analysis::spell_thread(sheet->trace.shape, thread),
                                       tr("line {}", d.line), d.text());
        }
}

void add_steps(Detail& detail, const replay::Timeline& timeline) {
    Json& list = detail.json["steps"] = Json::array();
    detail.text += "\n";
    for (const replay::Step& step : timeline.steps) {
        list.push_back({{"first_thread", step.first_thread}, {"lanes", step.lanes}, {"line", step.line}});
        detail.text += fmt::format("{:6} {}\n", list.size(), timeline.describe(step));
    }
    detail.json["steps_cut_short"] = timeline.cut_short;
    if (timeline.cut_short) detail.text += tr("Later steps are not kept.") + "\n";
}

void add_counters(Detail& detail, const Review& review, const replay::Timeline& timeline) {
    Json& list = detail.json["counters"] = Json::array();
    detail.text += "\n";
    for (const auto& [number, line] : workbook::count_by_line(review.of->traced.trace, timeline).lines) {
        Json accesses = Json::array();
        detail.text += tr("line {}", number) + ": " + workbook::describe(line.activity);
        for (const LineTraffic& traffic : line.traffic) {
            const bool shared = traffic.space == Space::Shared;
            accesses.push_back({{"space", shared ? "shared" : "global"},
                                {"access", traffic.access == Access::Read ? "load" : "store"},
                                {"requests", traffic.requests},
                                {shared ? "conflicts" : "sectors", traffic.cost}});
            detail.text += "; " + workbook::describe(traffic);
        }
        detail.text += "\n";
        list.push_back({{"line", number},
                        {"warps", line.activity.warps},
                        {"divergent", line.activity.divergent},
                        {"memory", accesses}});
    }
}

void add_schedules(Detail& detail, const Review& review) {
    Json& list = detail.json["schedules"] = Json::array();
    for (const analysis::Finding& finding : review.findings) {
        if (finding.fault.kind != FaultKind::Race) continue;
        const replay::Schedules both = two_schedules(review.subject, finding.fault);
        detail.text += fmt::format("\n{}\n", without_stress(both.summary()));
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

void add_occupancy(Detail& detail, const Review& review, const workbook::Card& card) {
    const std::optional<compile::Resources> used = resources_on(card, *review.of);
    if (!used) throw InputError(tr("nvcc is not installed: see warpbook doctor."));
    const workbook::Occupancy occupancy = occupancy_of(card, *used, review.of->launch);
    Json limits = Json::object();
    detail.text += fmt::format("\n{}: {}\n", card.name, without_stress(occupancy.summary()));
    for (const workbook::Occupancy::Limit& limit : occupancy.limits) {
        limits[limit.key] = limit.blocks ? Json(*limit.blocks) : Json();
        detail.text += fmt::format("  {}: {}\n", limit.name, limit.detail);
    }
    detail.json["occupancy"] = {
        {"card", card.name},          {"registers", used->registers},         {"blocks", occupancy.blocks},
        {"warps", occupancy.warps()}, {"most_warps", occupancy.most_warps()}, {"limits", limits}};
}

}  // namespace

Detail detail_of(const Review& review, const DetailOptions& options) {
    Detail detail;
    if (!options.memory.empty()) detail.memory = sheet_named(review, options.memory, options, options.until);
    if (!options.why.empty()) add_why(detail, review, options);
    if (options.steps || options.counters) {
        const replay::Timeline timeline = record_timeline(review.subject);
        if (options.steps) add_steps(detail, timeline);
        if (options.counters) add_counters(detail, review, timeline);
    }
    if (options.schedules) add_schedules(detail, review);
    if (!options.card.empty()) add_occupancy(detail, review, workbook::card_named(options.card));
    if (options.ptx) {
        detail.json["ptx"] = review.of->build->module->text;
        detail.text += "\n" + review.of->build->module->text;
    }
    return detail;
}

}  // namespace wb::cli
