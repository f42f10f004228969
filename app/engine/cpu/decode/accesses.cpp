#include "engine/cpu/decode/accesses.hpp"

#include "engine/cpu/block.hpp"

namespace wb::cpu {
namespace {

void fence(Warp& warp, const Op& op) { run_fence(warp, op.aux != 0); }

}  // namespace

void run_fence(Warp& warp, bool whole_device) {
    if (!warp.block.run.launch.checks) return;
    for_lanes(warp.active, [&](unsigned lane) { warp.block.order.fence(warp.thread(lane), whole_device); });
    // Each thread's fence keeps a snapshot, so an endless loop of them must run out of steps before memory.
    constexpr uint64_t kStepsForASnapshot = 128;
    warp.block.worker.steps += kStepsForASnapshot * static_cast<uint64_t>(std::popcount(warp.active));
}

uint64_t shared_to_generic(uint32_t at, uint32_t offset) { return address::kSharedBase + (at + offset); }

void emit_fence(Decoder& d, bool whole_device) {
    d.linker.program.has_fence = true;
    d.emit({.run = fence, .aux = whole_device ? 1U : 0U});
}

Pointer take_space(Decoder& d) {
    d.ignore({"global",
              "local",
              "const",
              "param",
              "param::entry",
              "param::func",
              "weak",
              "cta",
              "gpu",
              "sys",
              "v2",
              "v4",
              "v8",
              "nc",
              "ca",
              "cg",
              "cs",
              "lu",
              "cv",
              "wb",
              "wt",
              "L1::evict_first",
              "L1::evict_last",
              "L1::evict_normal",
              "L1::evict_unchanged",
              "L1::no_allocate",
              "L2::64B",
              "L2::128B",
              "L2::256B",
              "L2::cache_hint"});
    return d.take_one({"shared", "shared::cta"}) >= 0 ? Pointer::Shared : Pointer::Generic;
}

Op access_op(Decoder& d, const ptx::Operand& at, Pointer pointer, Site site) {
    if (at.form != ptx::Operand::Form::Address) d.refuse();
    site.line = d.linker.line_for_site(d.instruction().line);
    site.machine = d.merged.of(d.instruction());
    return {.offset = static_cast<int64_t>(at.bits),
            .slot = {d.read(at, pointer == Pointer::Shared ? kU32 : kU64)},
            .site = d.linker.site(site)};
}

Op atomic_op(Decoder& d, const ptx::Operand& at, Pointer pointer, const Site& site) {
    Op op = access_op(d, at, pointer, site);
    if (pointer == Pointer::Shared)
        op.slot[0] =
            d.cold<shared_to_generic>(op.slot[0], d.constant(static_cast<uint32_t>(std::exchange(op.offset, 0))));
    return op;
}

}  // namespace wb::cpu
