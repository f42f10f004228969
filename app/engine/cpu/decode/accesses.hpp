// What the rules that use memory share.
#pragma once

#include "engine/cpu/decode/decoder.hpp"
#include "engine/cpu/memory.hpp"

namespace wb::cpu {

uint64_t shared_to_generic(uint32_t at, uint32_t offset);

// Takes the modifiers that all accesses share. Cache hints change no result.
Pointer take_space(Decoder& d);
void emit_fence(Decoder& d, bool whole_device);
void run_fence(Warp& warp, bool whole_device);

// Whether the `trap` in hand is the one by which grid.sync() ends a launch that is not cooperative.
bool guards_grid_barrier(const Decoder& d);

// An operation with its address and site. That of an atomic has a generic address.
Op access_op(Decoder& d, const ptx::Operand& at, Pointer pointer, Site site);
Op atomic_op(Decoder& d, const ptx::Operand& at, Pointer pointer, const Site& site);

// Atomics see their operands extended to 64 bits, but the old value as it lay in memory.
template <AtomicUpdate Update>
void atomic(Warp& warp, const Op& op) {
    apply_atomic(warp, op, Update);
}

}  // namespace wb::cpu
