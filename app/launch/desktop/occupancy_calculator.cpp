#include <cuda_occupancy.h>

#include "launch/occupancy.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

constexpr int kRegisters = 65'536;

cudaOccDeviceProp properties_of(const GpuModel& gpu) {
    cudaOccDeviceProp device;
    device.computeMajor = gpu.capability / 10;
    device.computeMinor = gpu.capability % 10;
    device.maxThreadsPerBlock = analysis::kMaxBlockThreads;
    device.maxThreadsPerMultiprocessor = static_cast<int>(gpu.threads);
    device.regsPerBlock = device.regsPerMultiprocessor = kRegisters;
    device.warpSize = kWarpSize;
    device.numSms = static_cast<int>(gpu.multiprocessors);
    device.sharedMemPerBlock = analysis::kMaxSharedBytes;
    device.sharedMemPerMultiprocessor = gpu.shared_bytes;
    device.reservedSharedMemPerBlock = find_architecture(gpu.capability)->reserved_shared_bytes();
    device.sharedMemPerBlockOptin = gpu.shared_bytes - device.reservedSharedMemPerBlock;
    return device;
}

}  // namespace

Occupancy occupancy_of(const GpuModel& gpu, compile::Resources used, const Launch& launch) {
    const cudaOccDeviceProp device = properties_of(gpu);
    cudaOccFuncAttributes kernel;
    kernel.maxThreadsPerBlock = device.maxThreadsPerBlock;
    kernel.numRegs = static_cast<int>(used.registers);
    kernel.sharedSizeBytes = used.shared_bytes;
    kernel.numBlockBarriers = 1;
    const cudaOccDeviceState state;
    cudaOccResult result{};
    const Shape& shape = launch.shape;
    cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, static_cast<int>(shape.block_threads()),
                                            launch.shared_bytes);
    const auto count = [](int blocks) { return static_cast<uint32_t>(blocks); };
    const uint32_t shared = used.shared_bytes + launch.shared_bytes;
    return {&gpu,
            used,
            count(result.activeBlocksPerMultiprocessor),
            shape.block_warps(),
            shape.blocks(),
            {{"warps", tr("warp slots"), tr("{} for each block, of {}", shape.block_warps(), gpu.threads / kWarpSize),
              count(result.blockLimitWarps)},
             {"registers", tr("registers"), tr("{} for each thread, of {}", used.registers, format_count(kRegisters)),
              count(result.blockLimitRegs)},
             {"shared", tr("shared memory"),
              tr("{} bytes for each block, of {}", format_count(shared), format_count(gpu.shared_bytes)),
              shared == 0 ? std::nullopt : std::optional(count(result.blockLimitSharedMem))},
             {"blocks", tr("block slots"), tr("one for each block, however small"), count(result.blockLimitBlocks)}}};
}

}  // namespace wb::launch
