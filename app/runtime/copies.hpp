// What all copies and memsets share. Each is a box of bytes, of one row or of many.
#pragma once

#include "runtime/device.hpp"

namespace wb::runtime {

using Queue = std::optional<cudaStream_t>;  // nothing for a call that waits

struct End {
    uint64_t address = 0;
    size_t pitch = 0, slice_rows = 0;
    Allocation* allocation = nullptr;

    End(const void* pointer, size_t row_bytes, size_t rows = 0)
        : address(platform::address_of(pointer)), pitch(row_bytes), slice_rows(rows) {}
    End(const cudaPitchedPtr& volume, cudaPos at) : End(volume.ptr, volume.pitch, volume.ysize) {
        address += offset_of(at.y, at.z) + at.x;
    }

    size_t offset_of(size_t row, size_t slice) const { return (slice * slice_rows + row) * pitch; }
    std::byte* row_at(size_t row, size_t slice) const {
        const uint64_t at = address + offset_of(row, slice);
        return allocation != nullptr ? &allocation->data()[at - allocation->address] : platform::pointer_to(at);
    }
    bool on_host() const { return allocation == nullptr || allocation->memory == MemoryKind::Pinned; }

    // Counted from the start of the allocation, if there is one.
    uint64_t start() const { return address - (allocation != nullptr ? allocation->address : 0); }
    ByteSet bytes_of(cudaExtent box) const {
        ByteSet bytes;
        for (size_t slice = 0; slice < box.depth; ++slice)
            for (size_t row = 0; row < box.height; ++row)
                bytes.append({start() + offset_of(row, slice), start() + offset_of(row, slice) + box.width});
        return bytes;
    }
};

// Finds the end's allocation, and says if the box does not lie within it.
ApiMisuse locate(Device& gpu, End& end, cudaExtent box, journal::MemoryLocation& place);
void each_row(cudaExtent box, const std::function<void(size_t, size_t)>& visit);
cudaError_t copy_box(Device& gpu, ApiCall& call, End to, End from, cudaExtent box, cudaMemcpyKind kind, Queue queue);

// For a cudaMemcpy3D with a CUDA array at either end.
cudaError_t copy_volume_of_array(const char* name, const cudaMemcpy3DParms& how, Queue queue);

}  // namespace wb::runtime
