// The simulated device. It has the compute capability that the program was built for, with that capability's limits,
// and as many multiprocessors as a T4.
#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <optional>

#include "trace/architecture.hpp"

namespace wb::runtime::gpu_model {

inline constexpr uint32_t kMultiprocessors = 40, kRegisters = 65'536;
inline constexpr uint64_t kPitchAlignment = 512, kTexturePitchAlignment = 32;
// In texels.
inline constexpr uint32_t kTextureWidth = 131'072, kTextureHeight = 65'536, kPitchedTextureHeight = 65'000,
                          kLinearTextureWidth = 1 << 28;

const Architecture& architecture();
cudaDeviceProp properties();
std::optional<int> attribute(cudaDeviceAttr which);

// How many warps the registers of a multiprocessor hold, up to all that it can run.
uint32_t warps_with(uint32_t registers);
uint32_t blocks_at_once(uint32_t threads, uint32_t registers, uint64_t shared_bytes);

}  // namespace wb::runtime::gpu_model
