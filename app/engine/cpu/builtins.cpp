#include "engine/cpu/builtins.hpp"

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
    warp.block.worker.report(
        {.kind = FaultKind::Assert,
         .actor = {warp.thread(lane), warp.line_at(op)},
         .subject = as_utf8(std::string(string_at(warp, lane, pointer_argument(warp, op, lane, 0)))),
         .count = static_cast<uint64_t>(std::popcount(warp.active))});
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
