// Calls of the API that fail, or that succeed and do not do what was meant.
#include <re2/re2.h>

#include "program/finding_list.hpp"
#include "program/run_text.hpp"
#include "program/source_clues.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

bool on_one_side(const journal::ApiCall& call) { return (call.to.allocation != 0) == (call.from.allocation != 0); }

void blame_ampersand(FindingList& list, const Step& step, const std::string& name, const std::string& result) {
    list.add(
        {.where = list.record.location_of(step.site),
         .title = tr("There is an & before a pointer"),
         .message =
             tr("`&{0}` is the address of the pointer itself, not of the memory that `{0}` points to.", name) + result,
         .advice = tr("Remove the &. Only the calls that allocate need it, because they change the pointer."),
         .step = step.number});
}

void failed_launch(FindingList& list, const Mistake& mistake, const std::string& result) {
    const Step& step = mistake.step;
    const journal::LaunchRecord& launch = *step.call.launch;
    const auto illegal = analysis::find_illegal(launch.shape, launch.counted_shared, launch.limits);
    const auto say = [&](const char* cause, const std::string& why) {
        list.add(cause, step.site, why + " " + result, step.number);
    };
    if (step.call.misuse == journal::ApiMisuse::Registers)
        say("too-many-registers-per-block",
            tr("Each thread of `{}` needs {} registers, too many for a block of {} threads.", launch.kernel,
               launch.registers, format_count(launch.shape.block.count())));
    else if (step.call.misuse == journal::ApiMisuse::TooManyBlocks)
        list.add(
            {.where = list.record.location_of(step.site),
             .title = tr("A cooperative launch has too many blocks"),
             .message = tr("All blocks of a cooperative launch must run at once. This one has {}, and the simulated "
                           "GPU holds {} of them.",
                           format_count(launch.shape.grid.count()), format_count(launch.resident_blocks)) +
                        " " + result,
             .advice = tr(
                 "Launch at most `multiProcessorCount` times the number that "
                 "`cudaOccupancyMaxActiveBlocksPerMultiprocessor` gives, and cover the data with a grid-stride loop."),
             .step = step.number});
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
    if (list.record.phase == RunRecord::Phase::Ended && !mistake.noticed && step.call.function == journal::kChevrons)
        list.add("launch-error-ignored", step.site,
                 tr("`{}` never ran, and the program did not check for an error.", launch.kernel), step.number);
}

void failed_call(FindingList& list, const Mistake& mistake) {
    const journal::ApiCall& call = mistake.step.call;
    std::string result = call.launch ? tr("The launch fails with `{}`.", call.error)
                                     : tr("`{}` fails with `{}`.", call.function, call.error);
    if (call.error.empty()) result.clear();
    if (mistake.count > 1) result += tr(" This happens {} times.", format_count(mistake.count));
    if (call.launch) return failed_launch(list, mistake, result);
    if (add_library_finding(list, mistake.step, result)) return;
    const auto say = [&](const char* cause, const std::string& why = {}) {
        list.add(cause, mistake.step.site, why.empty() ? result : why + " " + result, mistake.step.number);
    };
    const journal::MemoryLocation& place = call.blames_source ? call.from : call.to;
    const uint64_t room = list.history_of(place.allocation).bytes;
    switch (call.misuse) {
        case journal::ApiMisuse::Direction:
            return say("copy-direction-wrong",
                       call.bytes == 0 || on_one_side(call) ? ""
                       : call.to.allocation != 0
                           ? tr("The destination `{}` is on the device, and the source is on the host.",
                                name_of(list.record, call.to))
                           : tr("The source `{}` is on the device, and the destination is on the host.",
                                name_of(list.record, call.from)));
        case journal::ApiMisuse::TooLarge:
            if (room != 0 && call.bytes % room == 0) list.blame_allocation(place.allocation, call.bytes / room);
            return say("copy-larger-than-allocation",
                       room == 0 || place.offset != 0
                           ? tr("The call covers {} bytes, and runs past the end of `{}`.", format_count(call.bytes),
                                name_of(list.record, place))
                           : tr("The call covers {} bytes, but `{}` has {}.", format_count(call.bytes),
                                name_of(list.record, place), format_count(room)));
        case journal::ApiMisuse::Pitch:
            return say("invalid-pitch");
        case journal::ApiMisuse::NotASymbol:
            return say("symbol-not-a-device-variable");
        case journal::ApiMisuse::NotAllocated:
            return say("device-pointer-not-allocated",
                       tr("A pointer is null, or does not point to the device's memory."));
        case journal::ApiMisuse::Freed:
            return say("device-memory-used-after-free", list.freed_text(place.allocation));
        case journal::ApiMisuse::FreedTwice:
            return say("device-memory-freed-twice", list.freed_text(place.allocation));
        case journal::ApiMisuse::WrongFree:
            return say("cudafree-of-wrong-pointer");
        case journal::ApiMisuse::OutOfMemory:
            return say("device-out-of-memory", tr("The program asks for {}, and the simulated GPU has {} in all.",
                                                  format_bytes(call.bytes), format_bytes(journal::kDeviceBytes)));
        case journal::ApiMisuse::Handle:
            return say("invalid-resource-handle");
        case journal::ApiMisuse::Ordinal:
            return say("invalid-device-ordinal", tr("Warpbook simulates one GPU, which is device 0."));
        case journal::ApiMisuse::AddressOfPointer:
            return blame_ampersand(list, mistake.step, name_of(list.record, place), " " + result);
        case journal::ApiMisuse::NotReady:
            return say("event-not-ready", tr("The host has not waited for the second event."));
        case journal::ApiMisuse::Overlap:
            return list.add({"", list.record.location_of(mistake.step.site),
                             tr("The source and the destination of a copy overlap"),
                             tr("Both lie in `{}`. A GPU copies in no fixed order, so it may overwrite bytes before it "
                                "has read them.",
                                name_of(list.record, call.to)),
                             tr("Copy to a second buffer, and from there to the new place."), Severity::Error,
                             mistake.step.number});
        default:
            return list.add(
                {"", list.record.location_of(mistake.step.site), tr("A CUDA call fails"), result,
                 call.function == "cudaFuncSetAttribute"
                     ? tr("A block of this GPU can have at most {} bytes of shared memory. For a GPU with more, build "
                          "with "
                          "its `-arch`, such as `-arch=sm_90`.",
                          format_count(
                              find_architecture(list.record.executable->request.capability)->block_shared_bytes()))
                     : tr("Check its arguments against the CUDA Runtime API's documentation."),
                 Severity::Error, mistake.step.number});
    }
}
// Numbers such as 0xFF and 0x7F7F7F7F are chosen for their bytes, and 1 or 2.5f for their value.
void check_memset(FindingList& list, const Step& step) {
    static const RE2 fraction(R"(-?(?:\d*\.\d*[1-9]\d*|[1-9]\d*\.\d*)[fF]?)"), hexadecimal("0[xX]|'");
    const journal::ApiCall& call = step.call;
    const std::vector<std::string> arguments = written_arguments(list.record, step.site, call.function);
    const size_t index = call.function.find("2D") != std::string::npos ? 2 : 1;
    const std::string written = index < arguments.size() ? arguments[index] : std::to_string(call.value);
    const uint32_t byte = static_cast<uint32_t>(call.value) & 0xFF, word = byte * 0x01010101;
    const bool repeats = word == static_cast<uint32_t>(call.value),
               fits = call.value >= INT8_MIN && call.value <= UINT8_MAX;
    const bool is_pattern = byte == 0x3F || byte == 0x7F || byte == 0xFF || RE2::PartialMatch(written, hexadecimal);
    const bool has_wide_cells = list.history_of(call.to.allocation).element > 1;
    if (!RE2::FullMatch(written, fraction) && (repeats || (fits && (is_pattern || !has_wide_cells)))) return;
    list.add(
        {.where = list.record.location_of(step.site),
         .title = tr("`cudaMemset` sets bytes, not elements"),
         .message = tr("It gives every byte the value {}, so a 4-byte element becomes 0x{:08X}, and not `{}`.", byte,
                       word, written),
         .advice = tr("Use it for zeros. For any other value, fill the array in a kernel, or copy it from the host."),
         .severity = Severity::Warning,
         .step = step.number});
}

void check_host_end(FindingList& list, const Step& step) {
    const std::vector<std::string> arguments = written_arguments(list.record, step.site, step.call.function);
    if (arguments.size() < 2 || step.call.function.find("2D") != std::string::npos) return;
    const std::string name =
        pointer_after_ampersand(list.record, step.site, arguments[step.call.blames_source ? 1 : 0]);
    if (!name.empty()) blame_ampersand(list, step, name, {});
}

}  // namespace

void add_call_findings(FindingList& list) {
    for (const Mistake& mistake : list.record.mistakes)
        if (!mistake.fault) failed_call(list, mistake);
    for (const auto& [site, step] : list.record.doubtful_calls)
        step.call.kind == journal::ApiCall::Kind::Set ? check_memset(list, step) : check_host_end(list, step);
}

}  // namespace wb::program
