// The findings about a run as a whole, and the order of all.
#include "program/findings.hpp"

#include <fmt/ranges.h>

#include "platform/supervise.hpp"
#include "program/finding_list.hpp"
#include "program/run_text.hpp"
#include "program/source_clues.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

void crashed(FindingList& list, const HostCrash& host_crash) {
    constexpr uint64_t kNear = 4096;  // free() looks just before its pointer
    for (const auto& [id, history] : list.record.allocations) {
        if (!history.allocated || host_crash.crash.address - history.address + kNear >= history.bytes + 2 * kNear)
            continue;
        if (history.memory == journal::MemoryKind::Device)
            return list.add("device-pointer-read-on-host", host_crash.site,
                            tr("Host code reads or writes through `{}`, which points to the device's memory, and the "
                               "program crashes.",
                               name_of(list.record, id)));
        if (history.freed)
            return list.add("device-memory-used-after-free", host_crash.site,
                            list.freed_text(id) + " " + tr("Host code still uses it, and the program crashes."));
    }
    if (host_crash.crash.stack_is_full)
        return list.add("host-array-too-large-for-stack", host_crash.site,
                        tr("The host's stack is full, from a large local array or from endless recursion, and the "
                           "program crashes."));
    list.add({"", list.record.location_of(host_crash.site), tr("The program crashes on the host"),
              tr("The system ends it: {}.", platform::signal_name(host_crash.crash.signal)),
              tr("The cause is in host code. Check the pointers, array sizes and divisors on this line, and what the "
                 "program printed last.")});
}

void add_leak(FindingList& list, const std::vector<uint32_t>& leaked) {
    constexpr size_t kMaxNamed = 6;
    std::vector<std::string> names;
    std::set<std::optional<Site>> sites;
    uint64_t bytes = 0;
    for (const uint32_t id : leaked) {
        bytes += list.history_of(id).bytes;
        if (sites.insert(list.history_of(id).allocated).second && sites.size() <= kMaxNamed)
            names.push_back("`" + name_of(list.record, id) + "`");
    }
    if (sites.size() > kMaxNamed) names.emplace_back("…");
    list.add({.cause = "device-memory-leaked",
              .where = list.record.location_of(list.history_of(leaked.front()).allocated.value_or(0)),
              .title = tr_count(leaked.size(), "{0} allocation is never freed: {1}, with {2}",
                                "{0} allocations are never freed: {1}, with {2} in all",
                                fmt::format("{}", fmt::join(names, ", ")), format_bytes(bytes)),
              .severity = Severity::Note});
}

void at_the_end(FindingList& list) {
    const RunRecord& record = list.record;
    std::map<uint32_t, const AllocationHistory*> ordered;
    for (const auto& [id, history] : record.allocations)
        if (history.allocated) ordered[id] = &history;
    const bool whole_story = record.mistakes.empty() && record.status == 0 && !record.forgot_allocations;
    std::vector<uint32_t> leaked;
    std::map<uint32_t, uint32_t> forgotten;  // for each group, the allocation that was written last
    for (const auto& [id, history] : ordered) {
        for (const AllocationHistory::Copies& copies : {history->to_device, history->to_host})
            if (history->element > 1 && copies.end * history->element == history->bytes &&
                counts_elements(record, copies.site, "cudaMem(?:cpy|set)(?:Async)?", 2))
                list.add(kSizeofPage, copies.site,
                         tr("The call covers {0} bytes, but `{1}` has {0} elements of {2} bytes each, so most of them "
                            "are left out.",
                            format_count(copies.end), name_of(record, id), history->element));
        if (!history->freed && record.status == 0) leaked.push_back(id);
        const uint32_t group = record.leader_of(id);
        if (!whole_story || !history->last_written || list.history_of(group).delivered) continue;
        if (uint32_t& last = forgotten[group]; list.history_of(last).written_in <= history->written_in) last = id;
    }
    for (const auto& [group, id] : forgotten)
        list.add("result-never-copied-back", *list.history_of(id).last_written,
                 tr("`{}` writes `{}`, but the host never gets any of these values.", list.history_of(id).writer,
                    name_of(record, id)),
                 list.history_of(id).written_in, record.timed ? Severity::Note : Severity::Warning);
    if (record.unread_text)
        list.add("kernel-output-lost", record.unread_text->site,
                 tr("`{}` prints, but the program ends without waiting for it, so the text never appears.",
                    record.unread_text->call.launch->kernel),
                 record.unread_text->number, Severity::Warning);
    if (!leaked.empty()) add_leak(list, leaked);
}

bool may_have_skipped_work(const RunRecord& record) {
    return record.phase == RunRecord::Phase::Ended && !record.crash && record.asked_about_device &&
           record.launches == 0 && record.blas_calls == 0;
}

void add_notes(FindingList& list) {
    const RunRecord& record = list.record;
    if (const int capability = record.executable ? record.executable->request.capability : 0;
        may_have_skipped_work(record))
        list.add({.where = record.location_of(record.asked_about_device.value_or(0)),
                  .title = tr("The program asks about the GPU, and then launches no kernel"),
                  .message = tr("It may have skipped its work because of the answer. Warpbook simulates one GPU, with "
                                "compute capability {}.{} and {} of memory.",
                                capability / 10, capability % 10, format_bytes(journal::kDeviceBytes)),
                  .advice = tr("For another compute capability, build with its `-arch`, such as `-arch=sm_90`. A "
                               "program that needs two GPUs cannot do its work here."),
                  .severity = Severity::Note});
    for (const auto& [kernel, step] : record.order_dependent)
        if (const auto& launch = step.call.launch; launch && launch->order) {
            const analysis::Note note =
                analysis::note_on_order(launch->order->line, launch->order->adds_floats, kernel);
            list.add({.where = note.line != 0 ? Location{launch->file, note.line} : record.location_of(step.site),
                      .title = note.title,
                      .message = note.message,
                      .severity = Severity::Note,
                      .step = step.number});
        }
    if (record.phase == RunRecord::Phase::Ended && record.first_launch && !record.asked_about_launch &&
        !list.has(Severity::Error))
        list.add(
            {.cause = "launch-error-ignored",
             .where = record.location_of(*record.first_launch),
             .title = tr("No launch is checked"),
             .message = tr(
                 "If a launch fails on another machine, the program just prints old values. Call `cudaGetLastError()` "
                 "after it."),
             .severity = Severity::Note});
    if (record.executable) add_build_notes(list);
}

std::string describe(journal::BlindSpot spot) {
    switch (spot) {
        case journal::BlindSpot::PartlyWritten:
            return tr("Where the host wrote to managed memory, the elements nearby were taken as written too.");
        case journal::BlindSpot::SharedPage:
            return tr("Some of the host's accesses close to memory that the GPU was using could not be watched.");
        case journal::BlindSpot::HostFunction:
            return tr("Warpbook treated a host function in a stream as if the host had waited for that stream.");
        case journal::BlindSpot::SystemFence:
            return tr("The host's accesses were not checked against a kernel that has `__threadfence_system()`.");
        case journal::BlindSpot::HostThreads:
            return tr("Several host threads use CUDA. When one of them waited, Warpbook assumed that all of them did.");
        case journal::BlindSpot::LongQueue:
            break;
    }
    return tr("Only the latest work in the streams was checked for missing waits.");
}

}  // namespace

std::string_view name_of(Severity severity) {
    return std::array{"error", "warning", "note"}[static_cast<size_t>(severity)];
}

std::vector<Finding> findings_of(const RunRecord& record) {
    FindingList list{record};
    add_call_findings(list);
    add_wait_findings(list);
    add_kernel_findings(list);
    if (record.crash) crashed(list, *record.crash);
    if (record.phase == RunRecord::Phase::Ended && !record.crash && !record.kernel_failed) at_the_end(list);
    add_gap_findings(list);
    add_notes(list);
    std::ranges::stable_sort(list.all, {}, &Finding::severity);
    return list.all;
}

std::string all_clear(const RunRecord& record, const std::vector<Finding>& findings) {
    const auto casts_doubt = [](const Finding& found) { return found.severity != Severity::Note || found.in_kernel; };
    const auto has_warning = [](const BuildLog& said) { return !said.explanation.empty(); };
    if (record.phase != RunRecord::Phase::Ended || record.launches_unchecked != 0 ||
        std::ranges::any_of(findings, casts_doubt) || std::ranges::any_of(record.executable->build_logs, has_warning) ||
        may_have_skipped_work(record))
        return {};
    if (record.launches_ran == 0 && record.blas_calls == 0)
        return tr("No CUDA call failed, and no kernel ran. Host code is not checked.");
    if (!record.executable->request.checks)
        return tr(
            "No CUDA call failed. The checks were off, so races, missing waits and unset values were not looked for.");
    std::string text =
        tr("This run had no failed call, missing wait, race, access out of bounds or unset value. Other inputs, your "
           "host code "
           "and whether the results are right were not checked.");
    std::string sources;
    for (const auto& [file, source] : record.texts) sources += source;
    for (const std::string& limit : analysis::unchecked_in(sources, record.coverage)) text += " " + limit;
    for (const journal::BlindSpot spot : record.blind_spots) text += " " + describe(spot);
    return text;
}

}  // namespace wb::program
