// What went wrong inside launches, and the cells that they left out.
#include "analysis/findings.hpp"
#include "program/finding_list.hpp"
#include "program/run_text.hpp"
#include "program/source_clues.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

void bad_pointer(FindingList& list, const Step& step, const journal::KernelFault& found) {
    const std::string& kernel = step.call.launch->kernel;
    const auto say = [&](const char* cause, const std::string& message) {
        list.add(cause, step.site, message, step.number);
    };
    if (found.misuse == journal::ApiMisuse::Freed)
        say("device-memory-used-after-free",
            list.freed_text(found.allocation) + " " + tr("`{}` still uses it.", kernel));
    else if (found.misuse == journal::ApiMisuse::HostPointer)
        say("host-pointer-used-on-device",
            tr("The argument `{}` of `{}` points to the host's memory.", found.parameter, kernel));
    else if (found.misuse == journal::ApiMisuse::InnerHostPointer)
        say("host-pointer-inside-struct",
            tr("`{}` follows a pointer to the host's memory, which it found inside its data.", kernel));
    else if (found.parameter.empty())
        say("device-pointer-not-allocated", tr("`{}` follows a null pointer.", kernel));
    else
        say("device-pointer-not-allocated",
            tr("The argument `{}` of `{}` is null or was never set.", found.parameter, kernel));
}

const char* page_for(const Fault& fault) {
    if (fault.detail == FaultDetail::StackOverflow) return "device-stack-overflow";
    if (fault.detail == FaultDetail::UnsetVariable) return "variable-used-before-set";
    if (fault.detail == FaultDetail::LeavesRow) return "";
    if (fault.kind == FaultKind::OutOfBounds && fault.space == Space::Shared && fault.extent == 0)
        return "dynamic-shared-size-missing";
    if (fault.kind == FaultKind::OutOfBounds) return "index-out-of-bounds";
    if (fault.kind == FaultKind::Misaligned) return "misaligned-address";
    return fault.kind == FaultKind::Assert && fault.detail == FaultDetail::None ? "device-assert-failed" : "";
}

Location where_to_change(const RunRecord& record, const Cause& cause, Site launch, const std::string& file) {
    return cause.line != 0                               ? Location{file, cause.line}
           : cause.kind == Cause::Kind::BytesForElements ? record.location_of(launch)
                                                         : where_grid_is_sized(record, launch);
}

void kernel_fault(FindingList& list, const Mistake& mistake, const journal::KernelFault& met) {
    const journal::LaunchRecord& launch = *mistake.step.call.launch;
    const Fault& fault = met.fault;

    Trace outline{.shape = launch.shape};
    for (const journal::ReachedBuffer& buffer : launch.buffers)
        outline.buffers.push_back({.spec = {buffer.name, buffer.type}});
    for (const journal::KernelFault& each : launch.faults) outline.faults.push_back(each.fault);
    if (fault.kind == FaultKind::OutOfBounds && fault.buffer >= 0 && met.misuse == journal::ApiMisuse::None) {
        const journal::ReachedBuffer& buffer = launch.buffers[static_cast<size_t>(fault.buffer)];
        // Then the count is right, and it is the array that is short.
        if ((launch.shape.threads() >= fault.extent || fault.count * buffer.element >= 2 * fault.extent) &&
            list.blame_allocation(buffer.allocation, buffer.element))
            for (Fault& each : outline.faults) each.cause = {};
    }
    for (analysis::Finding& found : analysis::findings_of(outline)) {
        if (!found.fault.repeats_as(fault)) continue;
        if (met.misuse != journal::ApiMisuse::None) return bad_pointer(list, mistake.step, met);
        // A buffer that is no parameter of the kernel is better known by the host's name for it.
        if (const auto index = static_cast<size_t>(fault.buffer);
            fault.buffer >= 0 && launch.buffers[index].element == 0) {
            found.fault.subject = name_of(list.record, launch.buffers[index].allocation);
            found.message = analysis::describe(outline, found.fault).message;
        }
        const std::string when = tr_count(mistake.count, "This is in launch {2}, of `{1}`.",
                                          "This is in {0} launches of `{1}`, first in launch {2}.", short_name(launch),
                                          format_count(launch.number));
        Finding finding{
            page_for(fault),
            found.line != 0 ? Location{launch.lines_in, found.line} : list.record.location_of(mistake.step.site),
            found.title,
            found.message + " " + when,
            found.advice,
            Severity::Error,
            mistake.step.number,
            !launch.file.empty()};
        const bool crosses_blocks = fault.kind == FaultKind::Race && launch.shape.block_of(fault.actor.thread) !=
                                                                         launch.shape.block_of(fault.other.thread);
        if (launch.cooperative && crosses_blocks && fault.actor.line != fault.other.line)
            finding.advice =
                tr("`__syncthreads()` orders only the threads of one block. Put a `grid.sync()` between the two "
                   "accesses.");
        if (const analysis::CauseText cause = analysis::describe(found.fault.cause); !cause.title.empty()) {
            finding.where = where_to_change(list.record, found.fault.cause, mistake.step.site, launch.file);
            finding.title = cause.title;
            finding.message =
                fmt::format("{} {} {}", cause.why, tr("{}, on line {}:", found.title, found.line), finding.message);
            finding.advice = cause.repair;
        }
        list.add(std::move(finding));
    }
}

void add_unwritten(FindingList& list, const UnwrittenUse& use, const LeftOut* reason) {
    const RunRecord& record = list.record;
    const uint64_t element = std::max(list.history_of(use.place.allocation).element, 1U);
    const std::string name = name_of(record, use.place),
                      first = fmt::format("{}[{}]", name, use.place.offset / element);
    const uint64_t count = use.bytes / element;
    Finding finding{
        .where = record.location_of(use.site),
        .title = use.step != 0 ? tr("Elements that were never written are copied back")
                               : tr("The host reads elements that were never written"),
        .message = element == 1
                       ? tr("Nothing has written {} of `{}`.", format_bytes(use.bytes), name)
                       : tr_count(count, "Nothing has written {0} element of `{1}`: `{2}`.",
                                  "Nothing has written {0} elements of `{1}`, the first being `{2}`.", name, first),
        .advice = tr("CUDA does not clear the memory that it allocates, so these elements have unknown values."),
        .severity = Severity::Warning,
        .step = use.step};
    if (reason != nullptr && reason->gap.cause) {
        const analysis::CauseText cause = analysis::describe(reason->gap.cause);
        finding.message = cause.why + " " + finding.message + " ";
        const Location used =
            std::exchange(finding.where, where_to_change(record, reason->gap.cause, reason->site, reason->file));
        finding.message += tr("They reach the host at {}.", to_text(used, finding.where));
        finding.title = cause.title;
        finding.advice = cause.repair;
        finding.step = reason->step;
        finding.in_kernel = true;
    }
    list.add(std::move(finding));
}

void add_gap(FindingList& list, uint32_t allocation, const LeftOut& left) {
    const analysis::CauseText cause = analysis::describe(left.gap.cause);
    list.add(
        {.where = left.gap.cause ? where_to_change(list.record, left.gap.cause, left.site, left.file)
                                 : list.record.location_of(left.site),
         .title = left.gap.cause ? cause.title : tr("`{}` leaves elements out", left.kernel),
         .message =
             analysis::describe(left.gap, name_of(list.record, allocation)) + (left.gap.cause ? " " + cause.why : ""),
         .advice = cause.repair,
         // A program may well mean to use only a part of an array, but not to write it through such an index.
         .severity = left.gap.cause.line != 0 && (left.gap.writes || left.gap.cause.kind == Cause::Kind::PlusForTimes)
                         ? Severity::Warning
                         : Severity::Note,
         .step = left.step,
         .in_kernel = true});
}

}  // namespace

void add_kernel_findings(FindingList& list) {
    for (const Mistake& mistake : list.record.mistakes)
        if (mistake.fault) kernel_fault(list, mistake, *mistake.fault);
}

void add_gap_findings(FindingList& list) {
    const RunRecord& record = list.record;
    if (list.has(Severity::Error)) return;
    std::set<Site> told;
    for (const auto& [site, use] : record.unwritten_uses) {
        const auto left = record.left_out.find(use.place.allocation);
        add_unwritten(list, use, left == record.left_out.end() ? nullptr : &left->second);
        if (left != record.left_out.end()) told.insert(left->second.site);
    }
    if (record.phase != RunRecord::Phase::Ended) return;
    // One for each launch, and of its arrays one that it writes.
    for (const bool writes : {true, false})
        for (const auto& [allocation, left] : record.left_out)
            if (left.gap.writes == writes && told.insert(left.site).second) add_gap(list, allocation, left);
}

}  // namespace wb::program
