// The simulated device. It has compute capability 7.5 and the multiprocessors of a T4, but as much shared memory as an
// H100, so that a program written for any GPU can opt in to what it needs.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <optional>

namespace wb::runtime::gpu_model {

inline constexpr uint32_t kMultiprocessors = 40, kThreads = 1024, kBlocks = 16, kRegisters = 65'536;
inline constexpr uint32_t kSharedBytes = 227 << 10;
inline constexpr uint64_t kPitchAlignment = 512;

cudaDeviceProp properties();
std::optional<int> attribute(cudaDeviceAttr which);

// How many warps the registers of a multiprocessor hold, up to all that it can run.
uint32_t warps_with(uint32_t registers);
uint32_t blocks_at_once(uint32_t threads, uint32_t registers, uint64_t shared_bytes);

}  // namespace wb::runtime::gpu_model
