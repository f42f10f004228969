#include "program/findings.hpp"

#include <re2/re2.h>

#include "analysis/findings.hpp"
#include "platform/supervise.hpp"
#include "program/run_text.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

constexpr const char* kSizeof = "size-without-sizeof";
constexpr const char* kAllocators = "cuda(?:Malloc|MallocManaged|MallocHost|MallocAsync|HostAlloc)";

class FindingCollector {
public:
    explicit FindingCollector(const RunRecord& record) : record_(record) {
        for (const Mistake& mistake : record.mistakes) mistake.fault ? kernel_fault(mistake) : failed_call(mistake);
        if (record.early_access)
            add("managed-memory-used-too-early", record.early_access->site,
                tr("The host uses managed memory that a kernel writes, and has not waited for that kernel."));
        if (record.crash) crashed(*record.crash);
        if (record.phase == RunRecord::Phase::Ended && !record.crash && !record.kernel_failed) at_the_end();
        std::ranges::stable_partition(findings, [](const Finding& finding) { return !finding.warning; });
    }

    std::vector<Finding> findings;

private:
    // One cause on one line is said once, however many ways led to it.
    void add(Finding finding) {
        const explain::Page* page = explain::find_page(finding.cause);
        if (page != nullptr && finding.title.empty()) {
            const explain::Problem problem{.page = page, .names = {{}}};
            finding.title = problem.title();
            finding.advice = problem.fix();
        }
        if (std::ranges::none_of(
                findings, [&](const Finding& f) { return f.where == finding.where && f.title == finding.title; }))
            findings.push_back(std::move(finding));
    }
    void add(const std::string& cause, Site site, std::string message, uint64_t step = 0, bool warning = false) {
        add({.cause = cause,
             .where = record_.location_of(site),
             .message = std::move(message),
             .warning = warning,
             .step = step});
    }
    const AllocationHistory& history_of(uint32_t allocation) const {
        static const AllocationHistory unknown;
        const auto found = record_.allocations.find(allocation);
        return found == record_.allocations.end() ? unknown : found->second;
    }
    std::string freed_text(uint32_t allocation) const {
        const std::optional<Site> freed = history_of(allocation).freed;
        return tr("`{}` was freed at {}.", name_of(record_, allocation),
                  freed ? to_text(record_.location_of(*freed)) : "?");
    }

    // Whether the size that a call is given shows no sign of counting bytes, even through the names in it.
    bool counts_elements(Site site, const std::string& function, size_t index) const {
        static const RE2 of_bytes(R"((?i)sizeof|byte|pitch|\*\s*(2|4|8|16)\b|^(2|4|8|16)\s*(\*|$))"),
            name(R"(([A-Za-z_]\w*))");
        const std::vector<std::string> arguments = written_arguments(record_, site, function);
        if (index >= arguments.size() || RE2::PartialMatch(arguments[index], of_bytes)) return false;
        const std::string code = without_comments(record_.text_of(record_.location_of(site).file));
        std::string_view rest = arguments[index];
        for (std::string word; RE2::FindAndConsume(&rest, name, &word);)
            if (RE2::PartialMatch(
                    code, RE2(fmt::format(R"((\b{0}\s*[*]?=[^;=]*|#\s*define\s+{0}\b[^\n]*)(sizeof|[Bb]yte))", word),
                              RE2::Latin1)))
                return false;
        return true;
    }

    bool blame_allocation(uint32_t allocation, uint64_t element) {
        const AllocationHistory& history = history_of(allocation);
        if (!history.allocated || element < 2 || !counts_elements(*history.allocated, kAllocators, 1)) return false;
        add(kSizeof, *history.allocated,
            tr("`{0}` is given {1} bytes, but it is used for {1} elements of {2} bytes each.",
               name_of(record_, allocation), format_count(history.bytes), element));
        return true;
    }

    void failed_launch(const Mistake& mistake, const std::string& result) {
        const Step& step = mistake.step;
        const journal::LaunchRecord& launch = *step.call.launch;
        const auto illegal = analysis::find_illegal(launch.shape, launch.counted_shared, launch.limits);
        const auto say = [&](const char* cause, const std::string& why) {
            add(cause, step.site, why + " " + result, step.number);
        };
        if (step.call.misuse == journal::ApiMisuse::Registers)
            say("too-many-registers-per-block",
                tr("Each thread of `{}` needs {} registers, too many for a block of {} threads.", launch.kernel,
                   launch.registers, format_count(launch.shape.block.count())));
        else if (!analysis::find_illegal(launch.shape, 0, launch.limits))
            say("dynamic-shared-memory-too-large",
                illegal ? illegal->limit
                        : tr("The launch asks for more shared memory than the program has allowed this kernel."));
        else if (launch.shape.grid.count() == 0 || launch.shape.block.count() == 0)
            say("empty-grid", illegal->limit);
        else if (analysis::find_illegal({{}, launch.shape.block}, 0))
            say("too-many-threads-per-block", illegal->limit);
        else
            say(analysis::find_illegal(launch.shape, 0) ? "grid-too-large" : "launch-bounds-exceeded", illegal->limit);
        if (record_.phase == RunRecord::Phase::Ended && !mistake.noticed && step.call.function == journal::kChevrons)
            add("launch-error-ignored", step.site,
                tr("`{}` never ran, and the program did not ask why.", launch.kernel), step.number);
    }

    void failed_call(const Mistake& mistake) {
        const journal::ApiCall& call = mistake.step.call;
        std::string result = call.launch ? tr("The launch fails with `{}`.", call.error)
                                         : tr("`{}` fails with `{}`.", call.function, call.error);
        if (mistake.count > 1) result += tr(" This happens {} times.", format_count(mistake.count));
        if (call.launch) return failed_launch(mistake, result);
        const auto say = [&](const char* cause, const std::string& why = {}) {
            add(cause, mistake.step.site, why.empty() ? result : why + " " + result, mistake.step.number);
        };
        const journal::MemoryLocation& place = call.blames_source ? call.from : call.to;
        const uint64_t room = history_of(place.allocation).bytes;
        switch (call.misuse) {
            case journal::ApiMisuse::Direction:
                return say("copy-direction-wrong",
                           call.bytes == 0 || on_one_side(call) ? ""
                           : call.to.allocation != 0
                               ? tr("The destination `{}` is on the device, and the source is on the host.",
                                    name_of(record_, call.to))
                               : tr("The source `{}` is on the device, and the destination is on the host.",
                                    name_of(record_, call.from)));
            case journal::ApiMisuse::TooLarge:
                if (room != 0 && call.bytes % room == 0) blame_allocation(place.allocation, call.bytes / room);
                return say("copy-larger-than-allocation",
                           room == 0 || place.offset != 0
                               ? tr("The call covers {} bytes, and runs past the end of `{}`.",
                                    format_count(call.bytes), name_of(record_, place))
                               : tr("The call covers {} bytes, but `{}` has {}.", format_count(call.bytes),
                                    name_of(record_, place), format_count(room)));
            case journal::ApiMisuse::Pitch:
                return say("invalid-pitch");
            case journal::ApiMisuse::NotASymbol:
                return say("symbol-not-a-device-variable");
            case journal::ApiMisuse::NotAllocated:
                return say("device-pointer-not-allocated",
                           tr("A pointer is null, or does not point to the device's memory."));
            case journal::ApiMisuse::Freed:
                return say("device-memory-used-after-free", freed_text(place.allocation));
            case journal::ApiMisuse::FreedTwice:
                return say("device-memory-freed-twice", freed_text(place.allocation));
            case journal::ApiMisuse::WrongFree:
                return say("cudafree-of-wrong-pointer");
            case journal::ApiMisuse::OutOfMemory:
                return say("device-out-of-memory", tr("The program asks for {}, and the simulated GPU has {} in all.",
                                                      format_bytes(call.bytes), format_bytes(journal::kDeviceBytes)));
            case journal::ApiMisuse::Handle:
                return say("invalid-resource-handle");
            case journal::ApiMisuse::Ordinal:
                return say("invalid-device-ordinal", tr("Warpbook simulates one GPU, which is device 0."));
            default:
                return add({"", record_.location_of(mistake.step.site), tr("A CUDA call fails"), result,
                            tr("Check its arguments against the CUDA Runtime API's documentation."), false,
                            mistake.step.number});
        }
    }
    static bool on_one_side(const journal::ApiCall& call) {
        return (call.to.allocation != 0) == (call.from.allocation != 0);
    }

    void bad_pointer(const Step& step, const journal::KernelFault& found) {
        const std::string& kernel = step.call.launch->kernel;
        const auto say = [&](const char* cause, const std::string& message) {
            add(cause, step.site, message, step.number);
        };
        if (found.misuse == journal::ApiMisuse::Freed)
            say("device-memory-used-after-free",
                freed_text(found.allocation) + " " + tr("`{}` still uses it.", kernel));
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

    void kernel_fault(const Mistake& mistake) {
        const journal::LaunchRecord& launch = *mistake.step.call.launch;
        const Fault& fault = mistake.fault->fault;
        if (mistake.fault->misuse != journal::ApiMisuse::None) return bad_pointer(mistake.step, *mistake.fault);
        Trace outline{.shape = launch.shape};
        for (const journal::ReachedBuffer& buffer : launch.buffers)
            outline.buffers.push_back({.spec = {buffer.name, buffer.type}});
        for (const journal::KernelFault& each : launch.faults) outline.faults.push_back(each.fault);
        if (fault.kind == FaultKind::OutOfBounds && fault.buffer >= 0) {
            const journal::ReachedBuffer& buffer = launch.buffers[static_cast<size_t>(fault.buffer)];
            if (launch.shape.threads() >= fault.extent || fault.count * buffer.element >= 2 * fault.extent)
                blame_allocation(buffer.allocation, buffer.element);
        }
        for (const analysis::Finding& found : analysis::findings_of(outline)) {
            if (!found.fault.repeats_as(fault)) continue;
            const std::string when = tr_count(mistake.count, "This is in launch {2}, of `{1}`.",
                                              "This is in {0} launches of `{1}`, first in launch {2}.", launch.kernel,
                                              format_count(launch.number));
            add({page_for(fault),
                 found.line != 0 ? Location{launch.file, found.line} : record_.location_of(mistake.step.site),
                 found.title, found.message + " " + when, found.advice, false, mistake.step.number, true});
        }
    }

    static const char* page_for(const Fault& fault) {
        if (fault.kind == FaultKind::OutOfBounds && fault.space == Space::Shared && fault.extent == 0)
            return "dynamic-shared-size-missing";
        if (fault.kind == FaultKind::OutOfBounds) return "index-out-of-bounds";
        if (fault.kind == FaultKind::Misaligned) return "misaligned-address";
        return fault.kind == FaultKind::Assert && fault.detail != FaultDetail::Trap ? "device-assert-failed" : "";
    }

    void crashed(const HostCrash& host_crash) {
        constexpr uint64_t kNear = 4096;  // free() looks just before its pointer
        for (const auto& [id, history] : record_.allocations) {
            if (!history.allocated || host_crash.crash.address - history.address + kNear >= history.bytes + 2 * kNear)
                continue;
            if (history.memory == journal::MemoryKind::Device)
                return add("device-pointer-read-on-host", host_crash.site,
                           tr("Host code reads or writes through `{}`, which points to the device's memory, and the "
                              "program crashes.",
                              name_of(record_, id)));
            if (history.freed)
                return add("device-memory-used-after-free", host_crash.site,
                           freed_text(id) + " " + tr("Host code still uses it, and the program crashes."));
        }
        if (host_crash.crash.stack_is_full)
            return add("host-array-too-large-for-stack", host_crash.site,
                       tr("The host's stack is full, from a large local array or from endless recursion, and the "
                          "program crashes."));
        add({"", record_.location_of(host_crash.site), tr("The program crashes on the host"),
             tr("The system ends it: {}.", platform::signal_name(host_crash.crash.signal)),
             tr("The cause is in host code. Check the pointers, array sizes and divisors on this line, and what the "
                "program printed last.")});
    }

    void at_the_end() {
        std::map<uint32_t, const AllocationHistory*> ordered;
        for (const auto& [id, history] : record_.allocations)
            if (history.allocated) ordered[id] = &history;
        const bool whole_story = record_.mistakes.empty() && record_.status == 0 && !record_.forgot_allocations;
        std::map<Site, std::vector<uint32_t>> leaks;
        std::map<uint32_t, uint32_t> forgotten;  // for each group, the allocation that was written last
        for (const auto& [id, history] : ordered) {
            for (const AllocationHistory::Copies& copies : {history->to_device, history->to_host})
                if (history->element > 1 && copies.end * history->element == history->bytes &&
                    counts_elements(copies.site, "cudaMemcpy(?:Async)?", 2))
                    add(kSizeof, copies.site,
                        tr("The copy moves {0} bytes, but `{1}` has {0} elements of {2} bytes each, so most of them "
                           "are left out.",
                           format_count(copies.end), name_of(record_, id), history->element));
            if (!history->freed && record_.status == 0) leaks[*history->allocated].push_back(id);
            const uint32_t group = record_.leader_of(id);
            if (!whole_story || !history->last_written || history_of(group).delivered) continue;
            if (uint32_t& last = forgotten[group]; history_of(last).written_in <= history->written_in) last = id;
        }
        for (const auto& [group, id] : forgotten)
            add("result-never-copied-back", *history_of(id).last_written,
                tr("`{}` writes `{}`, but nothing of it ever reaches the host.", history_of(id).writer,
                   name_of(record_, id)),
                history_of(id).written_in, true);
        if (record_.unread_text)
            add("kernel-output-lost", record_.unread_text->site,
                tr("`{}` prints, but the program ends without waiting for it, so the text never appears.",
                   record_.unread_text->call.launch->kernel),
                record_.unread_text->number, true);
        for (const auto& [site, ids] : leaks) {
            uint64_t bytes = 0;
            for (const uint32_t id : ids) bytes += history_of(id).bytes;
            add("device-memory-leaked", site,
                tr_count(ids.size(), "{0} allocation from this line is never freed: `{1}`, with {2}.",
                         "{0} allocations from this line are never freed: `{1}`, with {2} in all.",
                         name_of(record_, ids.front()), format_bytes(bytes)),
                0, true);
        }
    }

    const RunRecord& record_;
};

}  // namespace

std::vector<Finding> findings_of(const RunRecord& record) { return FindingCollector(record).findings; }

}  // namespace wb::program
