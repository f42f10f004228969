// The Runtime API's copies and memsets.
#include "runtime/copies.hpp"

using namespace wb;
using namespace wb::runtime;

namespace {

using Kind = ApiCall::Kind;

cudaError_t copy(const char* name, End to, End from, cudaExtent box, cudaMemcpyKind kind, Queue queue = {}) {
    return api(name, Kind::Copy,
               [&](Device& gpu, ApiCall& call) { return copy_box(gpu, call, to, from, box, kind, queue); });
}

cudaError_t copy_volume(const char* name, const cudaMemcpy3DParms* how, Queue queue = {}) {
    if (how == nullptr) return api(name, Kind::Copy, [](Device&, ApiCall&) { return cudaErrorInvalidValue; });
    if (how->srcArray != nullptr || how->dstArray != nullptr) return copy_volume_of_array(name, *how, queue);
    return copy(name, {how->dstPtr, how->dstPos}, {how->srcPtr, how->srcPos}, how->extent, how->kind, queue);
}

cudaError_t copy_symbol(const char* name, const void* symbol, size_t offset, bool to_symbol, const void* other,
                        size_t bytes, cudaMemcpyKind kind, Queue queue = {}) {
    return api(name, Kind::Copy, [&](Device& gpu, ApiCall& call) {
        const auto found = gpu.symbols.find(symbol);
        if (found == gpu.symbols.end()) return fail(call, ApiMisuse::NotASymbol, cudaErrorInvalidSymbol);
        const End variable(platform::pointer_to(found->second->address + offset), bytes), rest(other, bytes);
        if (kind == cudaMemcpyHostToHost || kind == (to_symbol ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice))
            return fail(call, ApiMisuse::Direction, cudaErrorInvalidMemcpyDirection);
        return copy_box(gpu, call, to_symbol ? variable : rest, to_symbol ? rest : variable, {bytes, 1, 1}, kind,
                        queue);
    });
}

cudaError_t set(const char* name, End to, int value, cudaExtent box, Queue queue = {}) {
    return api(name, Kind::Set, [&](Device& gpu, ApiCall& call) {
        call.bytes = box.width * box.height * box.depth;
        call.value = value;
        if (!gpu.use_stream(queue.value_or(nullptr), call)) return cudaErrorInvalidResourceHandle;
        if (call.bytes == 0) return cudaSuccess;
        if (const ApiMisuse misuse = locate(gpu, to, box, call.to); misuse != ApiMisuse::None)
            return fail(call, misuse);
        if (to.allocation == nullptr) return gpu.blame_host_address(call, to.address, ApiMisuse::NotAllocated);
        if (box.height > 1 && box.width > to.pitch) return fail(call, ApiMisuse::Pitch);
        each_row(box, [&](size_t row, size_t slice) { std::memset(to.row_at(row, slice), value, box.width); });
        const ByteSet written = to.bytes_of(box);
        to.allocation->wrote(written);
        gpu.order.submit(gpu.work_of(call), {{to.allocation, {.written = written}}});
        // Only a memset of memory that the host can see is waited for.
        return !queue && to.allocation->on_host() ? gpu.wait(gpu.order.clock_of({})) : cudaSuccess;
    });
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
    return copy(__func__, {to, bytes}, {from, bytes}, {bytes, 1, 1}, kind);
}
cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(__func__, {to, bytes}, {from, bytes}, {bytes, 1, 1}, kind, stream);
}
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
    return cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, nullptr);
}
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                cudaStream_t stream) {
    if (const cudaError_t error = cudaSetDevice(to_device | from_device); error != cudaSuccess) return error;
    return copy(__func__, {to, bytes}, {from, bytes}, {bytes, 1, 1}, cudaMemcpyDeviceToDevice, stream);
}
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
    return copy(__func__, {to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy(__func__, {to, to_pitch}, {from, from_pitch}, {width, height, 1}, kind, stream);
}
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* how) { return copy_volume(__func__, how); }
cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* how, cudaStream_t stream) {
    return copy_volume(__func__, how, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_symbol(__func__, symbol, offset, true, from, bytes, kind);
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_symbol(__func__, symbol, offset, true, from, bytes, kind, stream);
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
    return copy_symbol(__func__, symbol, offset, false, to, bytes, kind);
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
    return copy_symbol(__func__, symbol, offset, false, to, bytes, kind, stream);
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) { return set(__func__, {to, bytes}, value, {bytes, 1, 1}); }
cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
    return set(__func__, {to, bytes}, value, {bytes, 1, 1}, stream);
}
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
    return set(__func__, {to, pitch}, value, {width, height, 1});
}
cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
    return set(__func__, {to, pitch}, value, {width, height, 1}, stream);
}
cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
    return set(__func__, {to, {}}, value, extent);
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
    return set(__func__, {to, {}}, value, extent, stream);
}
