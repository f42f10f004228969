// The device side of the GPU engine. The build turns it into PTX, which instrument.cpp splices into the learner's.
#include "table.hpp"

using namespace wb::gpu;

extern "C" {
__constant__ Table wb_table;

// Written for each module by instrument.cpp.
__device__ uint32_t wb_in_variable(uint64_t address, uint32_t size);
}

namespace {

template <class T>
__device__ __forceinline__ T* at(uint64_t address) {
    return static_cast<T*>(__cvta_global_to_generic(address));
}

__device__ __forceinline__ uint32_t block_number() {
    return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
}
__device__ __forceinline__ uint32_t local_number() {
    return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
__device__ __forceinline__ uint32_t thread_number() {
    return block_number() * (blockDim.x * blockDim.y * blockDim.z) + local_number();
}

__device__ __forceinline__ unsigned long long now() {
    unsigned long long nanoseconds;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
    return nanoseconds;
}

__device__ __forceinline__ uint32_t miss(uint32_t site, uint64_t address) {
    SiteRecord& record = at<SiteRecord>(wb_table.sites)[site];
    if (atomicAdd(&record.count, 1ULL) == 0) {
        record.address = address;
        record.thread = thread_number();
    }
    return 0;
}

__device__ __forceinline__ void log_write(uint64_t list, unsigned long long* count, LoggedWrite write) {
    const unsigned long long index = atomicAdd(count, 1ULL);
    if (index < wb_table.log_size) at<LoggedWrite>(list)[index] = write;
}

__device__ __forceinline__ void record_stray(uint32_t index, int64_t offset) {
    const BufferEntry& buffer = wb_table.buffers[index];
    const auto end = static_cast<int64_t>(buffer.bytes >> buffer.cell_shift);
    const int64_t cell = offset < 0 ? offset >> buffer.cell_shift : max(offset >> buffer.cell_shift, end);
    const unsigned long long distance = offset < 0 ? -cell : cell - end;
    Header* header = at<Header>(wb_table.header);
    OverrunRecord& overrun = header->overruns[index][offset < 0 ? 0 : 1];
    atomicAdd(&overrun.count, 1ULL);
    atomicMax(&overrun.nearest, ~distance);
    atomicMax(&overrun.farthest, distance);
    log_write(wb_table.strays, &header->strays, {cell, index, {thread_number() + 1, 0}});
    at<uint8_t>(wb_table.strayed)[thread_number()] = 1;
}

__device__ __forceinline__ void record_later_write(uint32_t index, uint64_t cell, uint32_t first, LastWrite mine) {
    const BufferEntry& buffer = wb_table.buffers[index];
    atomicAdd(at<uint32_t>(buffer.later_writes) + cell, 1);
    const unsigned long long old =
        atomicExch(at<unsigned long long>(buffer.last_write) + cell, uint64_t{mine.value} << 32 | mine.thread);
    const LastWrite previous{old == 0 ? first : static_cast<uint32_t>(old), static_cast<uint32_t>(old >> 32)};
    if (((previous.thread ^ mine.thread) & ~kHasValue) == 0) return;
    at<uint8_t>(buffer.contested)[cell] = 1;
    log_write(wb_table.overwritten, &at<Header>(wb_table.header)->overwritten,
              {static_cast<int64_t>(cell), index, previous});
}

__device__ __forceinline__ void record_write(uint32_t index, uint64_t offset, uint32_t size, uint32_t intent,
                                             uint32_t value) {
    const BufferEntry& buffer = wb_table.buffers[index];
    const uint32_t me = thread_number() + 1;
    const bool fills_cell = intent == kStoreOfValue && size == 1U << buffer.cell_shift;
    at<uint8_t>(wb_table.wrote)[me - 1] = 1;
#pragma unroll 1
    for (uint64_t cell = offset >> buffer.cell_shift; cell <= (offset + size - 1) >> buffer.cell_shift; ++cell)
        if (const uint32_t first = atomicCAS(at<uint32_t>(buffer.first_writer) + cell, 0, me); first != 0)
            record_later_write(index, cell, first, {fills_cell ? me | kHasValue : me, value});
}

__device__ __forceinline__ bool in_heap(uint64_t address, uint32_t size) {
    const volatile Header* header = at<Header>(wb_table.header);
    const uint64_t end = header->heap_end;
    return address >= ~header->heap_start && address < end && address + size <= end;
}

}  // namespace

// Each of these returns whether the thread may go on, or the access be made.
extern "C" {

__device__ uint32_t wb_begin() {
    Header* header = at<Header>(wb_table.header);
    if (local_number() == 0) {
        BlockRecord& record = at<BlockRecord>(wb_table.blocks)[block_number()];
        const bool counted = gridDim.x * gridDim.y * gridDim.z <= kMaxCountedBlocks;
        record.started = counted ? atomicAdd(&header->blocks_started, 1) : now();
        asm volatile("mov.u32 %0, %%smid;" : "=r"(record.multiprocessor));
    }
    return header->expired == 0;
}

// The clock starts at the first check, a moment into the launch.
__device__ uint32_t wb_in_time(uint32_t site) {
    Header* header = at<Header>(wb_table.header);
    const unsigned long long time = now();
    unsigned long long began = *static_cast<volatile unsigned long long*>(&header->began);
    if (began == 0) began = atomicCAS(&header->began, 0, time);
    if (began == 0 || time < began + wb_table.nanoseconds) return 1;
    header->expired = 1;
    return miss(site, 0);
}

__device__ uint32_t wb_allocated(uint64_t address, uint64_t bytes) {
    if (address == 0) return 1;
    Header* header = at<Header>(wb_table.header);
    atomicMax(&header->heap_start, ~address);
    atomicMax(&header->heap_end, address + bytes);
    __threadfence();
    return 1;
}

__device__ uint32_t wb_shared(uint32_t address, uint32_t size, uint32_t site) {
    return uint64_t{address} + size <= wb_table.shared_end && (address & (size - 1)) == 0 ? 1 : miss(site, address);
}

__device__ uint32_t wb_generic(uint64_t address, uint32_t size, uint32_t site, uint32_t intent, uint32_t value) {
    const uint64_t half = uint64_t{1} << (wb_table.spacing_shift - 1);
    const uint64_t index = (address - wb_table.buffers[0].start + half) >> wb_table.spacing_shift;
    const bool aligned = (address & (size - 1)) == 0;
    if (index >= wb_table.buffer_count) {
        const auto* pointer = reinterpret_cast<const void*>(address);
        if (__isShared(pointer)) return wb_shared(static_cast<uint32_t>(__cvta_generic_to_shared(pointer)), size, site);
        const bool known = __isLocal(pointer) || wb_in_variable(address, size) != 0 || in_heap(address, size);
        return aligned && known ? 1 : miss(site, address);
    }
    const BufferEntry& buffer = wb_table.buffers[index];
    const uint64_t offset = address - buffer.start;
    const bool inside = offset < buffer.bytes && offset + size <= buffer.bytes;
    if (intent != kLoad && !inside) record_stray(index, static_cast<int64_t>(offset));
    if (!inside || !aligned) return miss(site, address);
    if (intent != kLoad) record_write(index, offset, size, intent, value);
    return 1;
}
}
