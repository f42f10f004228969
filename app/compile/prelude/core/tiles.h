// The second half of cooperative_groups.h: the groups that are smaller than a block.
namespace cooperative_groups {

// Any lanes of one warp.
class coalesced_group : public thread_group {
public:
    __WB_DEVICE coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
        : thread_group(lanes, __popc(lanes), __popc(lanes & ((1u << __wb::lane()) - 1))),
          __meta_rank(meta_rank), __meta_size(meta_size) {}
    __WB_DEVICE unsigned size() const { return __size; }
    __WB_DEVICE unsigned num_threads() const { return __size; }
    __WB_DEVICE unsigned thread_rank() const { return __rank; }
    __WB_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
    __WB_DEVICE unsigned meta_group_size() const { return __meta_size; }
    __WB_DEVICE void sync() const { __syncwarp(__lanes); }

    template <class T> __WB_DEVICE T shfl(T var, unsigned rank) const {
        const int lane = __fns(__lanes, 0, rank + 1);
        return __wb::by_words(var, [&](unsigned word) __WB_LAMBDA { return __shfl_sync(__lanes, word, lane); });
    }
    template <class T> __WB_DEVICE T shfl_up(T var, unsigned delta) const {
        return shfl(var, delta <= __rank ? __rank - delta : __rank);
    }
    template <class T> __WB_DEVICE T shfl_down(T var, unsigned delta) const {
        return shfl(var, delta < __size - __rank ? __rank + delta : __rank);
    }
    __WB_DEVICE int any(int predicate) const { return __any_sync(__lanes, predicate); }
    __WB_DEVICE int all(int predicate) const { return __all_sync(__lanes, predicate); }
    __WB_DEVICE unsigned ballot(int predicate) const { return __by_rank(__ballot_sync(__lanes, predicate)); }
    template <class T> __WB_DEVICE unsigned match_any(T value) const { return __by_rank(__match_any_sync(__lanes, value)); }
    template <class T> __WB_DEVICE unsigned match_all(T value, int& pred) const {
        return __by_rank(__match_all_sync(__lanes, value, &pred));
    }

    unsigned __meta_rank, __meta_size;

private:
    __WB_DEVICE unsigned __by_rank(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned rank = 0; rank < __size; ++rank) ranks |= (lanes >> __fns(__lanes, 0, rank + 1) & 1) << rank;
        return ranks;
    }
};

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size> requires (Size <= 32)
class thread_block_tile<Size, void> : public coalesced_group {
public:
    __WB_DEVICE thread_block_tile(__wb::tile_scratch*, unsigned meta_rank, unsigned meta_size)
        : coalesced_group(__wb::lanes_of_tile(Size), meta_rank, meta_size) {}
    static __WB_DEVICE constexpr unsigned size() { return Size; }
    static __WB_DEVICE constexpr unsigned num_threads() { return Size; }
    static __WB_DEVICE unsigned thread_rank() { return __wb::rank_in_block() % Size; }

#define __WB_TILE_SHUFFLE(name) \
    template <class T> __WB_DEVICE T name(T var, unsigned lane) const { \
        return __wb::by_words(var, [&](unsigned word) __WB_LAMBDA { return __##name##_sync(__lanes, word, lane, Size); }); \
    }
    __WB_TILE_SHUFFLE(shfl) __WB_TILE_SHUFFLE(shfl_up) __WB_TILE_SHUFFLE(shfl_down) __WB_TILE_SHUFFLE(shfl_xor)
    __WB_DEVICE unsigned ballot(int predicate) const { return (__ballot_sync(__lanes, predicate) & __lanes) >> __first(); }
    template <class T> __WB_DEVICE unsigned match_any(T value) const { return __match_any_sync(__lanes, value) >> __first(); }

    static constexpr __wb::tile_scratch* __scratch = nullptr;

private:
    static __WB_DEVICE unsigned __first() { return __wb::lane() & ~(Size - 1); }
};

// The warps of a wider tile wait for each other in shared memory, since the engine has no barrier for part of a block.
template <unsigned Size> requires (Size > 32)
class thread_block_tile<Size, void> {
public:
    __WB_DEVICE thread_block_tile(__wb::tile_scratch* scratch, unsigned meta_rank, unsigned meta_size)
        : __scratch(scratch), __meta_rank(meta_rank), __meta_size(meta_size) {
#if __CUDA_ARCH__ >= 800
        // The driver sets some aside, and clears it.
        unsigned reserved;
        asm("mov.u32 %0, %%reserved_smem_offset_1;" : "=r"(reserved));
        if (scratch == nullptr) asm("cvta.shared.u64 %0, %1;" : "=l"(__scratch) : "l"((size_t)reserved));
#endif
    }
    static __WB_DEVICE constexpr unsigned size() { return Size; }
    static __WB_DEVICE constexpr unsigned num_threads() { return Size; }
    static __WB_DEVICE unsigned thread_rank() { return __wb::rank_in_block() % Size; }
    __WB_DEVICE unsigned meta_group_rank() const { return __meta_rank; }
    __WB_DEVICE unsigned meta_group_size() const { return __meta_size; }

    __WB_DEVICE void sync() const {
        unsigned* arrivals = &__scratch->arrivals[(1024 + __wb::rank_in_block()) / Size];
        __syncwarp();
        if (__wb::lane() == 0) {
            __threadfence_block();
            const unsigned round = atomicAdd(arrivals, 1) / (Size / 32);
            while (*(volatile unsigned*)arrivals / (Size / 32) == round) {}
            __threadfence_block();
        }
        __syncwarp();
    }
    template <class T> __WB_DEVICE T shfl(T var, unsigned rank) const {
        unsigned& shared = __scratch->words[__wb::rank_in_block() / Size * (Size / 32)];
        return __wb::by_words(var, [&](unsigned word) __WB_LAMBDA {
            if (thread_rank() == rank % Size) shared = word;
            sync();
            word = shared;
            return sync(), word;
        });
    }
    __WB_DEVICE int any(int predicate) const {
        int found = 0;
        for (unsigned first = 0; first < Size; first += 32) found |= shfl(__any_sync(~0u, predicate), first);
        return found;
    }
    __WB_DEVICE int all(int predicate) const { return !any(!predicate); }

    __wb::tile_scratch* __scratch;
    unsigned __meta_rank, __meta_size;
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
    static_assert(Size != 0 && (Size & (Size - 1)) == 0 && Size <= 512, "a tile's size must be a power of 2, up to 512");

public:
    using thread_block_tile<Size, void>::thread_block_tile;
};

template <unsigned Size, class Parent>
__WB_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
    return {parent.__scratch, parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}
__WB_DEVICE thread_block_tile<1> this_thread() { return {nullptr, 0, 1}; }
__WB_DEVICE coalesced_group coalesced_threads() { return __activemask(); }

__WB_DEVICE coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1)) != 0) __trap();
    const unsigned first = parent.__rank & ~(size - 1), end = first + size < parent.__size ? first + size : parent.__size;
    unsigned lanes = 0;
    for (unsigned rank = first; rank < end; ++rank)
        lanes |= 1u << (parent.__lanes == 0 ? rank % 32 : __fns(parent.__lanes, 0, rank + 1));
    return {lanes, first / size, (parent.__size + size - 1) / size};
}

template <class Group, class Function, class... Arguments>
__WB_DEVICE void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) function((Arguments&&)arguments...);
}
template <class Group, class Function, class... Arguments>
__WB_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
    __decay(decltype(function((Arguments&&)arguments...))) result{};
    if (group.thread_rank() == 0) result = function((Arguments&&)arguments...);
    return group.shfl(result, 0);
}

template <class Label>
__WB_DEVICE coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    const unsigned lanes = __match_any_sync(parent.__lanes, (unsigned long long)label);
    const unsigned first = __ffs(lanes) - 1, firsts = __ballot_sync(parent.__lanes, __wb::lane() == first);
    return coalesced_group(lanes, __popc(firsts & ((1u << first) - 1)), __popc(firsts));
}
__WB_DEVICE coalesced_group binary_partition(const coalesced_group& parent, bool predicate) {
    const unsigned chosen = __ballot_sync(parent.__lanes, predicate) & parent.__lanes;
    if (chosen == 0 || chosen == parent.__lanes) return parent.__lanes;
    return {predicate ? chosen : parent.__lanes & ~chosen, predicate, 2};
}

}
