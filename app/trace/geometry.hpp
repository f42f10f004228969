// The shape of a launch, and the numbering of its threads. Everything is counted x first, then y, then z.
#pragma once

#include <algorithm>
#include <cstdint>

namespace wb {

inline constexpr unsigned kWarpSize = 32;

// An extent. Zero is representable, because learners may try illegal launches.
struct Dim3 {
    uint32_t x = 1, y = 1, z = 1;

    // Saturates at 2^62, so that absurd extents compare as too large instead of wrapping round.
    uint64_t count() const {
        constexpr uint64_t kCeiling = uint64_t{1} << 62;
        const uint64_t area = uint64_t{x} * y;
        return z != 0 && area > kCeiling / z ? kCeiling : area * z;
    }
    int rank() const { return z != 1 ? 3 : y != 1 ? 2 : 1; }
    uint32_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    uint32_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Dim3&) const = default;
};

// A position inside an extent. The tag keeps a block's index from being used as a thread's.
template <class Tag>
struct Index3 {
    uint32_t x = 0, y = 0, z = 0;

    static Index3 nth(uint32_t n, Dim3 extent) {
        return {n % extent.x, n / extent.x % extent.y, n / extent.x / extent.y};
    }
    bool operator==(const Index3&) const = default;
};
using BlockIndex = Index3<struct BlockTag>;
using ThreadIndex = Index3<struct ThreadTag>;
using CellIndex = Index3<struct CellTag>;

// A thread's number in the whole launch: block number × threads per block + number within the block.
using ThreadNumber = uint32_t;
inline constexpr ThreadNumber kNoThread = UINT32_MAX;

struct ThreadPlace {
    BlockIndex block;
    ThreadIndex thread;
    uint32_t warp = 0;  // within the block
    uint32_t lane = 0;
};

// The counting functions expect a shape that is legal and within the limits of limits.hpp.
struct Shape {
    Dim3 grid, block;

    uint32_t blocks() const { return grid.x * grid.y * grid.z; }
    uint32_t block_threads() const { return block.x * block.y * block.z; }
    uint32_t block_warps() const { return (block_threads() + kWarpSize - 1) / kWarpSize; }
    uint32_t threads() const { return blocks() * block_threads(); }
    uint32_t block_of(ThreadNumber n) const { return n / block_threads(); }
    uint32_t warp_of(ThreadNumber n) const { return block_of(n) * block_warps() + n % block_threads() / kWarpSize; }
    ThreadPlace place(ThreadNumber n) const {
        const uint32_t local = n % block_threads();
        return {BlockIndex::nth(block_of(n), grid), ThreadIndex::nth(local, block), local / kWarpSize,
                local % kWarpSize};
    }
    bool operator==(const Shape&) const = default;
};

}  // namespace wb
