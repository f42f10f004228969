#include "program/run_text.hpp"

#include <re2/re2.h>

#include "analysis/formatting.hpp"
#include "signature/signature.hpp"
#include "text/source.hpp"

namespace wb::program {
namespace {

using Kind = journal::ApiCall::Kind;
using Phase = RunRecord::Phase;

bool on_device(const journal::MemoryLocation& place) {
    return place.memory != journal::MemoryKind::Host && place.memory != journal::MemoryKind::Pinned;
}

uint64_t elements_left_out(const RunRecord& record, const journal::LaunchRecord& launch) {
    uint64_t most = 0;
    for (const journal::ReachedBuffer& buffer : launch.buffers)
        if (buffer.gap.verdict == analysis::Gap::Verdict::Suspect && record.left_out.contains(buffer.allocation))
            most = std::max(most, buffer.gap.missing);
    return most;
}

}  // namespace

std::vector<std::string> written_arguments(const RunRecord& record, Site site, const std::string& function) {
    constexpr size_t kLongestCall = 600;
    const Location where = record.location_of(site);
    const std::string& text = record.text_of(where.file);
    size_t start = 0;
    for (uint32_t line = 1; line < where.line && start != std::string::npos; ++line)
        if (start = text.find('\n', start); start != std::string::npos) ++start;
    if (start >= text.size()) return {};

    const std::string code = without_comments(text.substr(start, kLongestCall));
    const RE2 call("\\b" + function + R"(\s*(?:<[^<>;]*>\s*)?\()", RE2::Latin1);
    std::string_view line = std::string_view(code).substr(0, code.find('\n'));
    // A macro that checks the call may have the line to itself.
    if (trimmed(line).ends_with('(') && !RE2::PartialMatch(line, call))
        line = std::string_view(code).substr(0, code.find('\n', line.size() + 1));
    std::vector<const char*> lists;  // which may go on below
    while (RE2::FindAndConsume(&line, call)) lists.push_back(line.data());
    if (lists.size() < 2) return lists.empty() ? std::vector<std::string>{} : items_of(lists.front());
    // Of several calls on a line, only allocations can be told apart: by their order, if each has been made.
    std::vector<Site> sites;
    std::ranges::copy_if(record.allocation_sites, std::back_inserter(sites),
                         [&](Site other) { return record.location_of(other) == where; });
    const auto own = std::ranges::find(sites, site);
    if (own == sites.end() || sites.size() != lists.size()) return {};
    return items_of(lists[static_cast<size_t>(own - sites.begin())]);
}

std::string name_of(const RunRecord& record, uint32_t allocation) {
    static const RE2 pointer(R"(&\s*\(?([A-Za-z_][\w.>-]*))");
    const auto known = record.allocations.find(allocation);
    if (known != record.allocations.end()) {
        const AllocationHistory& history = known->second;
        const std::vector<std::string> arguments =
            history.allocated ? written_arguments(record, *history.allocated, R"(cuda(?:Malloc\w*|HostAlloc))")
                              : std::vector<std::string>{};
        if (std::string name; !arguments.empty() && RE2::PartialMatch(arguments.front(), pointer, &name)) return name;
        if (!history.parameter.empty() && !history.writer.empty()) return history.parameter;
    }
    return fmt::format("#{}", allocation);
}

std::string name_of(const RunRecord& record, const journal::MemoryLocation& place) {
    return !place.variable.empty() ? place.variable
           : place.allocation != 0 ? name_of(record, place.allocation)
                                   : tr("host memory");
}

std::string name_of_stream(uint32_t stream) { return stream == 0 ? tr("the default stream") : tr("stream {}", stream); }

std::string format_bytes(uint64_t bytes) {
    constexpr double kMegabyte = 1 << 20;
    if (bytes < 10 << 20) return tr_count(bytes, "{} byte", "{} bytes");
    return tr("{} MB", format_count(static_cast<uint64_t>(std::round(static_cast<double>(bytes) / kMegabyte))));
}

std::string to_text(const Location& location) { return fmt::format("{}:{}", shown_name(location.file), location.line); }

std::string to_text(const Location& location, const Location& from) {
    return location.file == from.file ? tr("line {}", location.line) : to_text(location);
}

std::string short_name(const journal::LaunchRecord& launch) {
    return launch.file.empty() ? std::string(signature::bare_name(launch.kernel)) : launch.kernel;
}

std::string format_launch(const journal::LaunchRecord& launch) {
    return fmt::format("{}<<<{}, {}{}>>>", short_name(launch), analysis::format_dim3(launch.shape.grid),
                       analysis::format_dim3(launch.shape.block),
                       launch.shared_bytes != 0 ? fmt::format(", {}", launch.shared_bytes) : "");
}

TimelineRow row_of(const RunRecord& record, const Step& step) {
    const journal::ApiCall& call = step.call;
    TimelineRow row{TimelineRow::Side::Host, call.function};
    if (call.launch) {
        row = {TimelineRow::Side::Device, format_launch(*call.launch)};
        if (call.launch->ran) row.detail = tr_count(call.launch->shape.threads(), "{} thread", "{} threads");
        if (const uint64_t missing = elements_left_out(record, *call.launch); missing != 0)
            row.detail += " · " + tr_count(missing, "{} element not reached", "{} elements not reached");
        if (!call.launch->faults.empty())
            row.detail += " · " + tr_count(call.launch->faults.size(), "{} fault", "{} faults");
    } else if (call.kind == Kind::Blas) {
        row = {TimelineRow::Side::Device, call.function, call.blas->sizes};
    } else if (call.kind == Kind::Copy) {
        row.side = on_device(call.to) == on_device(call.from)
                       ? (on_device(call.to) ? TimelineRow::Side::Device : TimelineRow::Side::Host)
                   : on_device(call.to) ? TimelineRow::Side::ToDevice
                                        : TimelineRow::Side::ToHost;
        row.detail =
            fmt::format("{} → {} · {}", name_of(record, call.from), name_of(record, call.to), format_bytes(call.bytes));
    } else if (call.kind == Kind::Allocate || call.kind == Kind::Free || call.kind == Kind::Set) {
        if (on_device(call.to)) row.side = TimelineRow::Side::Device;
        row.detail = (call.to.allocation != 0 ? name_of(record, call.to) + " · " : "") + format_bytes(call.bytes);
    }
    const auto append = [&](const std::string& more) { row.detail += (row.detail.empty() ? "" : " · ") + more; };
    if (call.kind == Kind::Order) row.side = TimelineRow::Side::Device;
    row.stream = call.stream;
    row.is_launch = call.launch.has_value();
    row.is_wait = call.kind == Kind::Wait;
    row.line = record.location_of(step.site).line;
    if (call.event != 0) append(tr("event {}", call.event));
    if (call.stream.value_or(0) != 0) append(name_of_stream(call.stream.value_or(0)));
    const bool misses_wait = std::ranges::any_of(record.missed_waits, [&](const auto& each) {
        return each.second.step == step.number && !each.second.wait.staged && !each.second.wait.later.name.empty();
    });
    if (misses_wait) append(tr("does not wait"));
    row.has_problem = misses_wait || !call.error.empty() || call.misuse != journal::ApiMisuse::None ||
                      (call.launch && !call.launch->faults.empty());
    if (!call.error.empty()) row.detail = call.error;
    return row;
}

std::string state_of(const RunRecord& record) {
    switch (record.phase) {
        case Phase::Building:
            return tr("Building with nvcc…");
        case Phase::Running:
            return running_state(record);
        case Phase::Cancelled:
            return tr("The run was stopped.");
        case Phase::NotBuilt:
            return tr("The program did not build.");
        case Phase::Refused:
            return tr("Warpbook cannot run this program.");
        case Phase::Ended:
            break;
    }
    if (record.crash) return tr("The program crashed.");
    return tr_count(record.launches, "The program ended with status {1}, after {0} launch on a simulated GPU.",
                    "The program ended with status {1}, after {0} launches on a simulated GPU.", record.status);
}

std::vector<std::string> notes_on(const RunRecord& record, bool with_timeline) {
    std::vector<std::string> notes;
    if (record.timed)
        notes.push_back(tr("The times that the program measures are this CPU's, and say nothing of a GPU's speed."));
    if (record.executable && record.executable->request.too_old_capability)
        notes.push_back(tr("CUDA 13 does not build for a GPU older than `sm_75`, so the program was built for that."));
    if (record.launches_unchecked != 0)
        notes.push_back(tr_count(
            record.launches_unchecked,
            "{0} launch may have a race, but had more than {1} cells that needed a full check, so that was left out.",
            "{0} launches may have a race, but had more than {1} cells that needed a full check, so that was left out.",
            format_count(limits::kCells)));
    if (record.output_cut)
        notes.push_back(tr("A kernel printed more than {} MB, and the rest was dropped.", limits::kOutputBytes >> 20));
    if (std::max(record.mistakes.size(), record.missed_waits.size()) == RunRecord::kMaxMistakes)
        notes.push_back(tr("Only the first {} mistakes are listed.", RunRecord::kMaxMistakes));
    if (record.output_bytes > record.output.size())
        notes.push_back(tr("The program printed {}, and only the first {} MB was kept.",
                           format_bytes(record.output_bytes), RunRecord::kMaxOutput >> 20));
    if (!with_timeline) return notes;
    if (record.steps_seen > record.steps.size())
        notes.push_back(tr("The timeline keeps {} of the program's {} steps.", format_count(record.steps.size()),
                           format_count(record.steps_seen)));
    if (record.launches_saved != 0 && record.launches_saved < record.launches_ran)
        notes.push_back(tr("There was room to keep the memory of {} of the {} launches.",
                           format_count(record.launches_saved), format_count(record.launches_ran)));
    return notes;
}

}  // namespace wb::program
