#include "runtime/gpu_model.hpp"

#include "runtime/report.hpp"

namespace wb::runtime::gpu_model {

const Architecture& architecture() { return *find_architecture(plan().capability); }

cudaDeviceProp properties() {
    const Architecture& own = architecture();
    constexpr std::string_view kName = "Warpbook simulated GPU";
    cudaDeviceProp p{};
    kName.copy(p.name, kName.size());
    p.major = own.capability / 10;
    p.minor = own.capability % 10;
    p.totalGlobalMem = journal::kDeviceBytes;
    p.totalConstMem = 64 << 10;
    p.sharedMemPerBlock = analysis::kMaxSharedBytes;
    p.sharedMemPerBlockOptin = own.block_shared_bytes();
    p.sharedMemPerMultiprocessor = own.shared_bytes();
    p.reservedSharedMemPerBlock = own.reserved_shared_bytes();
    p.regsPerBlock = p.regsPerMultiprocessor = kRegisters;
    p.warpSize = kWarpSize;
    p.memPitch = INT32_MAX;
    p.maxThreadsPerBlock = analysis::kMaxBlockThreads;
    for (int axis = 0; axis < 3; ++axis) {
        p.maxThreadsDim[axis] = static_cast<int>(analysis::kLargestBlock[axis]);
        p.maxGridSize[axis] = static_cast<int>(analysis::kLargestGrid[axis]);
    }
    p.multiProcessorCount = kMultiprocessors;
    p.maxThreadsPerMultiProcessor = static_cast<int>(own.threads);
    p.maxBlocksPerMultiProcessor = static_cast<int>(own.blocks);
    p.textureAlignment = p.surfaceAlignment = kPitchAlignment;
    p.texturePitchAlignment = kTexturePitchAlignment;
    p.maxTexture1D = p.maxTexture2D[0] = p.maxTexture2DLinear[0] = kTextureWidth;
    p.maxTexture2D[1] = kTextureHeight;
    p.maxTexture2DLinear[1] = kPitchedTextureHeight;
    p.maxTexture2DLinear[2] = 2'097'120;
    p.memoryBusWidth = 256;
    p.l2CacheSize = 4 << 20;
    p.asyncEngineCount = 2;
    p.canMapHostMemory = p.concurrentKernels = p.unifiedAddressing = p.streamPrioritiesSupported = 1;
    p.globalL1CacheSupported = p.localL1CacheSupported = p.managedMemory = p.concurrentManagedAccess = 1;
    p.hostRegisterSupported = p.canUseHostPointerForRegisteredMem = p.memoryPoolsSupported = p.cooperativeLaunch = 1;
    return p;
}

std::optional<int> attribute(cudaDeviceAttr which) {
    const cudaDeviceProp p = properties();
    const std::map<cudaDeviceAttr, int64_t> values = {
        {cudaDevAttrMaxThreadsPerBlock, p.maxThreadsPerBlock},
        {cudaDevAttrMaxBlockDimX, p.maxThreadsDim[0]},
        {cudaDevAttrMaxBlockDimY, p.maxThreadsDim[1]},
        {cudaDevAttrMaxBlockDimZ, p.maxThreadsDim[2]},
        {cudaDevAttrMaxGridDimX, p.maxGridSize[0]},
        {cudaDevAttrMaxGridDimY, p.maxGridSize[1]},
        {cudaDevAttrMaxGridDimZ, p.maxGridSize[2]},
        {cudaDevAttrMaxSharedMemoryPerBlock, p.sharedMemPerBlock},
        {cudaDevAttrMaxSharedMemoryPerBlockOptin, p.sharedMemPerBlockOptin},
        {cudaDevAttrMaxSharedMemoryPerMultiprocessor, p.sharedMemPerMultiprocessor},
        {cudaDevAttrReservedSharedMemoryPerBlock, p.reservedSharedMemPerBlock},
        {cudaDevAttrTotalConstantMemory, p.totalConstMem},
        {cudaDevAttrWarpSize, p.warpSize},
        {cudaDevAttrMaxPitch, p.memPitch},
        {cudaDevAttrMaxRegistersPerBlock, p.regsPerBlock},
        {cudaDevAttrMaxRegistersPerMultiprocessor, p.regsPerMultiprocessor},
        {cudaDevAttrTextureAlignment, p.textureAlignment},
        {cudaDevAttrTexturePitchAlignment, p.texturePitchAlignment},
        {cudaDevAttrSurfaceAlignment, p.surfaceAlignment},
        {cudaDevAttrMultiProcessorCount, p.multiProcessorCount},
        {cudaDevAttrMaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor},
        {cudaDevAttrMaxBlocksPerMultiprocessor, p.maxBlocksPerMultiProcessor},
        {cudaDevAttrComputeCapabilityMajor, p.major},
        {cudaDevAttrComputeCapabilityMinor, p.minor},
        {cudaDevAttrGlobalMemoryBusWidth, p.memoryBusWidth},
        {cudaDevAttrL2CacheSize, p.l2CacheSize},
        {cudaDevAttrAsyncEngineCount, p.asyncEngineCount},
        {cudaDevAttrCanMapHostMemory, p.canMapHostMemory},
        {cudaDevAttrConcurrentKernels, p.concurrentKernels},
        {cudaDevAttrUnifiedAddressing, p.unifiedAddressing},
        {cudaDevAttrStreamPrioritiesSupported, p.streamPrioritiesSupported},
        {cudaDevAttrGlobalL1CacheSupported, p.globalL1CacheSupported},
        {cudaDevAttrLocalL1CacheSupported, p.localL1CacheSupported},
        {cudaDevAttrManagedMemory, p.managedMemory},
        {cudaDevAttrConcurrentManagedAccess, p.concurrentManagedAccess},
        {cudaDevAttrHostRegisterSupported, p.hostRegisterSupported},
        {cudaDevAttrCanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem},
        {cudaDevAttrMemoryPoolsSupported, p.memoryPoolsSupported},
        {cudaDevAttrCooperativeLaunch, p.cooperativeLaunch},
        {cudaDevAttrMaxTexture1DWidth, p.maxTexture1D},
        {cudaDevAttrMaxTexture1DLinearWidth, kLinearTextureWidth},
        {cudaDevAttrMaxTexture2DWidth, p.maxTexture2D[0]},
        {cudaDevAttrMaxTexture2DHeight, p.maxTexture2D[1]},
        {cudaDevAttrMaxTexture2DLinearWidth, p.maxTexture2DLinear[0]},
        {cudaDevAttrMaxTexture2DLinearHeight, p.maxTexture2DLinear[1]},
        {cudaDevAttrMaxTexture2DLinearPitch, p.maxTexture2DLinear[2]},
        {cudaDevAttrGpuOverlap, 1},
        // Nothing runs at these rates, but programs divide by them.
        {cudaDevAttrClockRate, 1'000'000},
        {cudaDevAttrMemoryClockRate, 1'000'000},
        {cudaDevAttrSingleToDoublePrecisionPerfRatio, 1}};
    if (which <= 0 || which >= cudaDevAttrMax) return std::nullopt;
    return values.contains(which) ? static_cast<int>(values.at(which)) : 0;
}

// A thread's registers come in eights, and each of a multiprocessor's four parts holds whole warps.
uint32_t warps_with(uint32_t registers) {
    return std::min(kRegisters / 4 / ((registers + 7) / 8 * 8 * kWarpSize) * 4, architecture().threads / kWarpSize);
}

uint32_t blocks_at_once(uint32_t threads, uint32_t registers, uint64_t shared_bytes) {
    const uint32_t by_warps = warps_with(registers) / ((threads + kWarpSize - 1) / kWarpSize);
    const Architecture& own = architecture();
    const uint64_t unit = own.capability >= 80 ? 128 : 256;  // in which shared memory is handed out
    const uint64_t taken = (shared_bytes + own.reserved_shared_bytes() + unit - 1) / unit * unit;
    return std::min({own.blocks, by_warps, static_cast<uint32_t>(own.shared_bytes() / std::max<uint64_t>(taken, 1))});
}

}  // namespace wb::runtime::gpu_model
