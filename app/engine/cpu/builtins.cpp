#include "engine/cpu/builtins.hpp"

#include <fmt/format.h>

#include "engine/cpu/block.hpp"
#include "engine/cpu/printing.hpp"
#include "text/encoding.hpp"

namespace wb::cpu {
namespace {

uint64_t pointer_argument(Warp& warp, const Op& op, unsigned lane, size_t index) {
    const std::vector<Extent>& arguments = warp.block.run.program.calls[op.aux].arguments;
    const bool present = index < arguments.size() && arguments[index].bytes == sizeof(uint64_t);
    return present ? read_as<uint64_t>(param_of(warp, lane, arguments[index])) : 0;
}

std::string_view text_argument(Warp& warp, const Op& op, unsigned lane, size_t index) {
    return string_at(warp, lane, pointer_argument(warp, op, lane, index));
}

// The arguments are the condition, the file, the line and the function.
std::string assertion_line(Warp& warp, const Op& op, unsigned lane) {
    const std::vector<Extent>& arguments = warp.block.run.program.calls[op.aux].arguments;
    const bool has_line = arguments.size() > 2 && arguments[2].bytes == sizeof(uint32_t);
    const Shape& shape = warp.block.run.launch.shape;
    const auto block = BlockIndex::nth(warp.block.number, shape.grid);
    const auto thread = ThreadIndex::nth(warp.thread(lane) - warp.block.first_thread, shape.block);
    return fmt::format(
        "{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n", text_argument(warp, op, lane, 1),
        has_line ? read_as<uint32_t>(param_of(warp, lane, arguments[2])) : 0, text_argument(warp, op, lane, 3), block.x,
        block.y, block.z, thread.x, thread.y, thread.z, text_argument(warp, op, lane, 0));
}

}  // namespace

std::byte* param_of(Warp& warp, size_t lane, const Extent& extent) {
    return &warp.frame->params[lane * warp.frame->function->param_bytes + extent.offset];
}

void call_printf(Warp& warp, const Op& op) {
    constexpr uint64_t kStepsForALine = 64;
    for_lanes(warp.active, [&](unsigned lane) {
        const auto [text, arguments] =
            print(warp, op, lane, pointer_argument(warp, op, lane, 0), pointer_argument(warp, op, lane, 1));
        warp.block.worker.print(text);
        warp.block.worker.steps += kStepsForALine + text.size();
        // Unlike the host's, the device's printf returns the number of arguments.
        for (const Extent& result : warp.block.run.program.calls[op.aux].results)
            if (result.bytes == sizeof arguments) write_as(param_of(warp, lane, result), arguments);
    });
    if (warp.block.run.program.has_barrier) warp.note_progress(op);
}

void call_assert_fail(Warp& warp, const Op& op) {
    const unsigned lane = first_lane(warp.active);
    Attempt& run = warp.block.run;
    Fault& counted = warp.block.worker.log->add({.kind = FaultKind::Assert,
                                                 .actor = {warp.thread(lane), warp.line_at(op)},
                                                 .subject = as_utf8(std::string(text_argument(warp, op, lane, 0))),
                                                 .count = static_cast<uint64_t>(std::popcount(warp.active))});
    if (run.backup == nullptr) return;
    // Of the faults that several cores count, only the first keeps its lines.
    if (run.plan.parallel) run.try_again_in_order();
    for_lanes(warp.active, [&](unsigned each) {
        if (counted.printed.size() < limits::kOutputBytes) counted.printed += assertion_line(warp, op, each);
    });
}

void call_malloc(Warp& warp, const Op& op) {
    constexpr uint64_t kStepsForACall = 16;
    Attempt& run = warp.block.run;
    if (run.plan.parallel) run.try_again_in_order();
    const uint32_t index = run.program.heap_region;
    for_lanes(warp.active, [&](unsigned lane) {
        const uint64_t bytes = pointer_argument(warp, op, lane, 0);
        const uint64_t pointer = warp.block.worker.heap.allocate(run.regions[index], run.plan.regions[index], bytes);
        warp.block.worker.steps += kStepsForACall + (pointer != 0 ? bytes / kRowBytes : 0);
        for (const Extent& result : run.program.calls[op.aux].results)
            if (result.bytes == sizeof pointer) write_as(param_of(warp, lane, result), pointer);
    });
}

// Freeing what is not allocated counts as a write to freed memory, which is what it does to a GPU's heap.
void call_free(Warp& warp, const Op& op) {
    for_lanes(warp.active, [&](unsigned lane) {
        const uint64_t pointer = pointer_argument(warp, op, lane, 0);
        if (pointer == 0 || warp.block.worker.heap.release(pointer)) return;
        warp.block.worker.report({.kind = FaultKind::OutOfBounds,
                                  .actor = {warp.thread(lane), warp.line_at(op), Access::Write},
                                  .subject = Heap::kFreedName,
                                  .size = 1});
    });
}

}  // namespace wb::cpu
