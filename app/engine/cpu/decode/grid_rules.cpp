// The two instructions by which grid.sync() uses its counter. cuda::atomic has the same two, so the address decides.
#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/accesses.hpp"

namespace wb::cpu {
namespace {

constexpr std::string_view kArrival = "atom.add.release.gpu.u32", kPoll = "ld.acquire.gpu.u32";

bool uses_grid_counter(const Warp& warp, const Op& op) {
    return warp.in<uint64_t>(op.slot[0])[first_lane(warp.active)] + static_cast<uint64_t>(op.offset) == kGridCounter;
}

template <class T>
void give_to_all(Warp& warp, Slot slot, T value) {
    Lanes<T> values;
    values.fill(value);
    warp.out(slot, values);
}

void arrive_or_add(Warp& warp, const Op& op) {
    if (uses_grid_counter(warp, op))
        return give_to_all<uint64_t>(warp, op.slot[1], warp.block.worker.grid_barrier.arrive(warp));
    run_fence(warp, true);
    apply_atomic(warp, op, [](uint64_t old, uint64_t added, uint64_t) { return old + added; });
}

void poll_or_load(Warp& warp, const Op& op) {
    if (uses_grid_counter(warp, op))
        return give_to_all(warp, op.slot[1], warp.block.worker.grid_barrier.poll(warp, op));
    access_handler(Access::Read, warp.block.run.program.options.simd, Pointer::Generic, sizeof(uint32_t), 1)(warp, op);
}

void arrival_rule(Decoder& d) {
    d.ignore({"add", "release", "gpu"});
    d.linker.program.has_fence = true;
    d.linker.device_release_line = d.linker.line_or_caller(d.instruction().line);
    Op op =
        access_op(d, d.operand(1), Pointer::Generic,
                  {.access = Access::Atomic, .strong = true, .polls = d.uses.is_used(d.operand(0)), .consumed = true});
    op.run = arrive_or_add;
    op.aux = sizeof(uint32_t);
    op.slot[1] = d.temporary(true);
    op.slot[2] = op.slot[3] = d.widen(d.arg(2), kU32);
    d.emit(op);
    d.result(op.slot[1], kU64);
}

void poll_rule(Decoder& d) {
    d.ignore({"acquire", "gpu"});
    d.linker.program.has_fence = true;
    Op op = access_op(d, d.operand(1), Pointer::Generic, {.strong = true, .polls = true});
    op.run = poll_or_load;
    op.aux = 1;
    op.slot[1] = d.temporary(false);
    d.emit(op);
    d.result(op.slot[1]);
}

}  // namespace

// Inlined, the trap and the arrival have the line of the call.
bool guards_grid_barrier(const Decoder& d) {
    return std::ranges::any_of(d.source().body, [&](const ptx::Instruction& in) {
        return in.line == d.instruction().line && in.opcode == "atom" && in.spelling() == kArrival;
    });
}

// By their whole spelling.
const Rules& grid_rules() {
    static const Rules rules = {{kArrival, arrival_rule}, {kPoll, poll_rule}};
    return rules;
}

}  // namespace wb::cpu
