// Cooperative groups within a block. Every group is a thread_group, so that a function can take any of them.
#pragma once
#include <stdint.h>
#include "warpbook-hide-macros.h"
#include "core/atomics.h"
#include "core/integer_intrinsics.h"
#include "core/warps.h"

namespace __wb {
__WB_DEVICE unsigned lane() { return __nvvm_read_ptx_sreg_laneid(); }
__WB_DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__WB_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__WB_DEVICE unsigned lanes_of_tile(unsigned size) { return ~0u >> (32 - size) << (lane() & ~(size - 1)); }

template <class T, T...> struct indices {};

// Applies `move` to each 32 bits of a value of any type.
template <class T, class Move>
__WB_DEVICE T by_words(T value, Move move) {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    [&]<size_t... I>(indices<size_t, I...>) __WB_LAMBDA { ((words[I] = move(words[I])), ...); }(
        __make_integer_seq<indices, size_t, (sizeof(T) + 3) / 4>());
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
}

// What tiles of several warps need: a count of arrivals for each such tile, and a word for each warp.
struct tile_scratch {
    unsigned arrivals[32], words[32];
};
}

namespace cooperative_groups {

class thread_group {
public:
    __WB_DEVICE thread_group(unsigned lanes, unsigned long long size, unsigned long long rank)
        : __lanes(lanes), __size(size), __rank(rank) {}
    __WB_DEVICE unsigned long long size() const { return __size; }
    __WB_DEVICE unsigned long long num_threads() const { return __size; }
    __WB_DEVICE unsigned long long thread_rank() const { return __rank; }
    __WB_DEVICE void sync() const { __lanes == 0 ? __syncthreads() : __syncwarp(__lanes); }

    unsigned __lanes;  // none for a whole block
    unsigned __size, __rank;
};

template <unsigned MaxBlockSize = 1024>
struct block_tile_memory : __wb::tile_scratch {};

class thread_block : public thread_group {
public:
    __WB_DEVICE explicit thread_block(__wb::tile_scratch* scratch)
        : thread_group(0, size(), thread_rank()), __scratch(scratch) {}
    static __WB_DEVICE void sync() { __syncthreads(); }
    static __WB_DEVICE unsigned size() { return __wb::block_size(); }
    static __WB_DEVICE unsigned num_threads() { return size(); }
    static __WB_DEVICE unsigned thread_rank() { return __wb::rank_in_block(); }
    static __WB_DEVICE dim3 group_index() { return blockIdx; }
    static __WB_DEVICE dim3 thread_index() { return threadIdx; }
    static __WB_DEVICE dim3 group_dim() { return blockDim; }
    static __WB_DEVICE dim3 dim_threads() { return blockDim; }

    __wb::tile_scratch* __scratch;
};

__WB_DEVICE thread_block this_thread_block() { return thread_block(nullptr); }
template <unsigned MaxBlockSize>
__WB_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize>& memory) {
    if (__wb::rank_in_block() < 32) memory.arrivals[__wb::rank_in_block()] = 0;
    __syncthreads();
    return thread_block(&memory);
}

// Nothing defines sync, so the engine refuses a kernel that calls it.
class grid_group {
public:
    __device__ static void sync();
    static __WB_DEVICE unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static __WB_DEVICE unsigned long long block_rank() {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static __WB_DEVICE unsigned long long size() { return num_blocks() * __wb::block_size(); }
    static __WB_DEVICE unsigned long long num_threads() { return size(); }
    static __WB_DEVICE unsigned long long thread_rank() { return block_rank() * __wb::block_size() + __wb::rank_in_block(); }
    static __WB_DEVICE dim3 group_dim() { return gridDim; }
    static __WB_DEVICE dim3 dim_blocks() { return gridDim; }
    static __WB_DEVICE dim3 block_index() { return blockIdx; }
    static __WB_DEVICE dim3 dim_threads() { return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z}; }
    static __WB_DEVICE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y, blockIdx.z * blockDim.z + threadIdx.z};
    }
    static __WB_DEVICE bool is_valid() { return false; }  // as in any launch that is not cooperative
};
__WB_DEVICE grid_group this_grid() { return {}; }

template <class Group> __WB_DEVICE void sync(const Group& group) { group.sync(); }
template <class Group> __WB_DEVICE void synchronize(const Group& group) { group.sync(); }
template <class Group> __WB_DEVICE auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> __WB_DEVICE auto group_size(const Group& group) { return group.size(); }

}

#include "core/tiles.h"
#include "warpbook-restore-macros.h"
