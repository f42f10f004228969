// The compute capabilities that CUDA 13 builds for, with the figures of NVIDIA's table of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace wb {

inline constexpr int kDefaultCapability = 75;  // nvcc's own

struct Architecture {
    int capability = 0;                               // 86 for 8.6
    uint32_t threads = 0, blocks = 0, shared_kb = 0;  // that one multiprocessor holds

    uint32_t shared_bytes() const { return shared_kb << 10; }
    uint32_t reserved_shared_bytes() const { return capability >= 80 ? 1024 : 0; }  // by the system, in each block
    uint32_t block_shared_bytes() const { return shared_bytes() - reserved_shared_bytes(); }
};

inline constexpr auto kArchitectures = std::to_array<Architecture>({
    {75, 1024, 16, 64},
    {80, 2048, 32, 164},
    {86, 1536, 16, 100},
    {87, 1536, 16, 164},
    {88, 1536, 16, 100},
    {89, 1536, 24, 100},
    {90, 2048, 32, 228},
    {100, 2048, 32, 228},
    {103, 2048, 32, 228},
    {110, 1536, 24, 228},
    {120, 1536, 24, 100},
    {121, 1536, 24, 100},
});

// Null if there is none such.
inline const Architecture* find_architecture(int capability) {
    const auto found = std::ranges::find(kArchitectures, capability, &Architecture::capability);
    return found == kArchitectures.end() ? nullptr : &*found;
}

}  // namespace wb
