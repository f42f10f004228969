// The addresses that a kernel sees. None is a host pointer.
//
// Each buffer and variable sits in the middle of a wide window of its own. An access that misses it, even by billions
// of cells, stays in that window, so it is blamed on the right memory and can never land in a neighbour.
#pragma once

#include <cstdint>

#include "trace/limits.hpp"

namespace wb::cpu::address {

inline constexpr unsigned kWindowBits = 40;
inline constexpr uint64_t kMiddle = uint64_t{1} << (kWindowBits - 1);

// Windows. The first is empty, for null pointers.
inline constexpr uint64_t kShared = 1;
inline constexpr uint64_t kFunctions = 2;
inline constexpr uint64_t kRegions = 256;     // past all host pointers: kernel parameters, buffers, then variables
inline constexpr uint64_t kFrames = 1 << 20;  // two for each call depth: .local, then .param

// Indices into the regions. Buffers beyond limits::kBuffers follow the variables.
inline constexpr uint32_t kParameterRegion = 0;
inline constexpr uint32_t kFirstBuffer = 1;
inline constexpr uint32_t kFirstVariable = kFirstBuffer + limits::kBuffers;

constexpr uint64_t window_of(uint64_t address) { return address >> kWindowBits; }
constexpr uint64_t start_of(uint64_t window) { return (window << kWindowBits) + kMiddle; }
constexpr uint64_t of_region(uint64_t index) { return start_of(kRegions + index); }
constexpr uint64_t of_buffer(uint64_t index) { return of_region(kFirstBuffer + index); }
constexpr uint64_t of_function(uint64_t index) { return start_of(kFunctions) + index; }
constexpr uint64_t of_frame(uint64_t depth, bool params) { return start_of(kFrames + 2 * depth + (params ? 1 : 0)); }

// A frame's .local window holds the whole area in the middle, and above it the same again for each variable, of which
// only that variable's own bytes can be reached.
inline constexpr unsigned kLocalBits = 30;
inline constexpr uint64_t kMaxLocalVariables = (kMiddle >> kLocalBits) - 1;

constexpr uint64_t to_local_variable(uint64_t index) { return (index + 1) << kLocalBits; }
constexpr uint64_t local_index(uint64_t address) {
    return ((address - start_of(window_of(address)) + (1U << (kLocalBits - 1))) >> kLocalBits) - 1;
}

// Shared addresses have 32 bits, so their windows are narrower. As generic addresses they lie in window kShared.
inline constexpr unsigned kSharedBits = 25;
inline constexpr uint32_t kMaxSharedVariables = (1U << (32 - kSharedBits)) - 2;
inline constexpr uint64_t kSharedBase = start_of(kShared);

constexpr uint32_t of_shared(uint32_t index) { return ((index + 1) << kSharedBits) + (1U << (kSharedBits - 1)); }
constexpr uint32_t shared_index(uint64_t address) { return (static_cast<uint32_t>(address) >> kSharedBits) - 1; }

// Each allocation from the heap has a window as narrow as a shared variable's.
inline constexpr uint64_t kHeapBase = (2 * kFrames) << kWindowBits;

constexpr uint64_t of_allocation(uint64_t number) { return kHeapBase + ((2 * number + 1) << (kSharedBits - 1)); }
constexpr uint64_t allocation_number(uint64_t address) { return (address - kHeapBase) >> kSharedBits; }

}  // namespace wb::cpu::address
