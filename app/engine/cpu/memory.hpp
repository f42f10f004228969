// Loads, stores and atomics: from a kernel's addresses to checked accesses. An access that misses is recorded and
// dropped, and a load that misses gives zero.
#pragma once

#include <optional>
#include <span>

#include "engine/cpu/lanes.hpp"

namespace wb::cpu {

struct Frame;
struct Region;

enum class Pointer : uint8_t { Generic, Shared };  // 64 bits, or 32 bits into shared memory

template <Pointer From>
using Address = std::conditional_t<From == Pointer::Shared, uint32_t, uint64_t>;

// A load or a store. Operands: the address, then a value for each of `aux` elements. Signs are not extended.
Handler access_handler(Access kind, Simd simd, Pointer pointer, uint32_t element_bytes, uint32_t elements);

// The value that an atomic leaves, given the old one and its operands.
using AtomicUpdate = uint64_t (*)(uint64_t old, uint64_t b, uint64_t c);

// Operands, all of 64 bits: the generic address, the result, b and c. `aux` is the size.
void apply_atomic(Warp& warp, const Op& op, AtomicUpdate update);

// CUDA promises no order among the lanes of an atomic. With a seed they go from any lane, by any odd stride.
void in_atomic_order(uint32_t seed, ThreadNumber first_thread, uint32_t lanes, auto&& land) {
    const uint64_t order = seed == 0 ? 0 : random_bits(seed, first_thread);
    if (order == 0) return for_lanes(lanes, land);
    for (unsigned i = 0; i < kWarpSize; ++i)
        if (const auto lane = static_cast<unsigned>((order + i * (order >> 8 | 1)) % kWarpSize);
            (lanes >> lane & 1) != 0)
            land(lane);
}

// From `address` to the end of the memory that it lies in; empty if it lies in none. Nothing is recorded.
std::span<std::byte> memory_from(Warp& warp, unsigned lane, uint64_t address);

// What an address points into, for those who only look. It need not be in bounds.
struct Pointee {
    const Region* region = nullptr;
    const Frame* frame = nullptr;  // if it is one of that call's local variables
    uint32_t in_frame = 0;         // where `bytes` start among them
    int64_t offset = 0;            // from the start of `bytes`
    std::span<const std::byte> bytes;
    std::span<const uint8_t> written;  // a flag for each byte of a local variable
};
Pointee pointee_of(const Warp& warp, unsigned lane, uint64_t address);

}  // namespace wb::cpu
