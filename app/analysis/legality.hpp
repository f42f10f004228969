// Whether CUDA would accept a launch, and whether Warpbook can run it.
#pragma once

#include <optional>
#include <string>

#include "trace/launch.hpp"

namespace wb::analysis {

// The same on every GPU that CUDA 13 supports.
inline constexpr uint32_t kMaxBlockThreads = 1024;
inline constexpr Dim3 kLargestBlock{1024, 1024, 64};
inline constexpr Dim3 kLargestGrid{2147483647, 65535, 65535};
inline constexpr uint32_t kMaxSharedBytes = 49152;

struct KernelLimits {
    uint32_t static_shared_bytes = 0;
    uint32_t max_threads = 0;  // from __launch_bounds__; 0 for none
    std::optional<Dim3> required_block;
};

struct IllegalLaunch {
    // CUDA 13 gives this one error for every bad shape.
    static constexpr const char* kErrorName = "cudaErrorInvalidValue";
    static constexpr const char* kErrorText = "invalid argument";

    std::string limit;  // the first one that the launch breaks, as a sentence
    Shape nearest;      // legal, and with as many threads along each axis where that is possible
    uint32_t nearest_shared_bytes = 0;
    const char* opencl_error = "";  // what clEnqueueNDRangeKernel would return
};

std::optional<IllegalLaunch> find_illegal(const Shape& shape, uint32_t shared_bytes, KernelLimits kernel = {});

// Throws Unsupported if a legal launch is past Warpbook's own limits.
void require_within_limits(const Launch& launch);

}  // namespace wb::analysis
