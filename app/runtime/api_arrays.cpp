// The Runtime API's calls for CUDA arrays of one and two dimensions.
#include "runtime/arrays.hpp"
#include "runtime/copies.hpp"
#include "runtime/gpu_model.hpp"
#include "text/text.hpp"

using namespace wb;
using namespace wb::runtime;

std::optional<TexelFormat> runtime::format_of(const cudaChannelFormatDesc& channels) {
    if (channels.f > cudaChannelFormatKindNone)
        refuse(tr("Warpbook simulates only textures whose channels are plain integers or floats."));
    const int bits = channels.x;
    const uint32_t count = channels.y == 0 ? 1 : channels.z == 0 ? 2 : 4;
    const bool alike =
        channels.y == (count > 1 ? bits : 0) && channels.z == (count > 2 ? bits : 0) && channels.w == channels.z;
    const bool has_size = bits == 16 || bits == 32 || (bits == 8 && channels.f != cudaChannelFormatKindFloat);
    if (!alike || !has_size || channels.f == cudaChannelFormatKindNone) return std::nullopt;
    return TexelFormat{static_cast<TexelFormat::Kind>(channels.f), count, static_cast<uint32_t>(bits / 8)};
}

const Array* runtime::find_array(Device& gpu, ApiCall& call, cudaArray_const_t handle) {
    const auto found = gpu.arrays.find(platform::address_of(handle));
    if (found == gpu.arrays.end()) {
        call.misuse = ApiMisuse::ArrayHandle;
        return nullptr;
    }
    call.to = gpu.memory.place_of(found->second.address);
    if (gpu.memory.at(found->second.address) != nullptr) return &found->second;
    call.misuse = ApiMisuse::Freed;
    return nullptr;
}

namespace {

cudaError_t allocate_array(const char* name, cudaArray_t* handle, const cudaChannelFormatDesc* channels,
                           cudaExtent size, unsigned flags) {
    return api(name, ApiCall::Kind::Allocate, [&](Device& gpu, ApiCall& call) {
        if (size.depth != 0 || (flags & (cudaArrayLayered | cudaArrayCubemap)) != 0)
            refuse(tr("Warpbook does not simulate 3D, layered or cubemap textures."));
        if (handle == nullptr || channels == nullptr) return cudaErrorInvalidValue;
        const std::optional<TexelFormat> format = format_of(*channels);
        if (!format) return fail(call, ApiMisuse::ChannelFormat, cudaErrorInvalidChannelDescriptor);
        if (size.width == 0 || size.width > gpu_model::kTextureWidth || size.height > gpu_model::kTextureHeight)
            return fail(call, ApiMisuse::TextureSize);
        Array array{0, *channels, *format, size.width, size.height, flags};
        call.bytes = array.row_bytes() * array.rows();
        Allocation* made = gpu.memory.allocate(MemoryKind::Device, call.bytes);
        if (made == nullptr) return fail(call, ApiMisuse::OutOfMemory, cudaErrorMemoryAllocation);
        made->pitch = array.row_bytes();
        call.to = made->place(0);
        call.address = array.address = made->address;
        const uint64_t number = kFirstHandle + gpu.arrays.size();
        gpu.arrays[number] = array;
        *handle = reinterpret_cast<cudaArray_t>(platform::pointer_to(number));
        return cudaSuccess;
    });
}

// One end of a copy: a place in an array, or else ordinary rows.
struct ArrayEnd {
    std::optional<cudaArray_const_t> array;
    size_t byte = 0, row = 0;
    End rows{nullptr, 0};
};

ArrayEnd in_memory(const void* pointer, size_t pitch) { return {.rows = {pointer, pitch}}; }

// A box without a height is a run of bytes, which goes on from the end of one row to the start of the next.
cudaError_t find_rows(Device& gpu, ApiCall& call, ArrayEnd& end, size_t width, std::optional<size_t> height) {
    if (!end.array) return cudaSuccess;
    const Array* array = find_array(gpu, call, *end.array);
    if (array == nullptr) return cudaErrorInvalidResourceHandle;
    const size_t pitch = call.address = array->row_bytes(), start = end.row * pitch + end.byte;
    const bool fits = end.byte < pitch && end.row < array->rows() &&
                      (height ? width <= pitch - end.byte && *height <= array->rows() - end.row
                              : width <= pitch * array->rows() - start);
    end.rows = {platform::pointer_to(array->address + start), pitch};
    return fits ? cudaSuccess : fail(call, ApiMisuse::OutsideArray);
}

cudaError_t copy_rows(Device& gpu, ApiCall& call, ArrayEnd to, ArrayEnd from, size_t width,
                      std::optional<size_t> height, cudaMemcpyKind kind, Queue queue) {
    if (width == 0 || height == 0) return cudaSuccess;
    if (kind == cudaMemcpyHostToHost || (to.array && kind == cudaMemcpyDeviceToHost) ||
        (from.array && kind == cudaMemcpyHostToDevice))
        return fail(call, ApiMisuse::Direction, cudaErrorInvalidMemcpyDirection);
    for (const ArrayEnd* end : {&to, &from})
        if (!end->array && height > 1 && width > end->rows.pitch)
            return fail(call, ApiMisuse::Pitch, cudaErrorInvalidPitchValue);
    for (ArrayEnd* end : {&to, &from})
        if (const cudaError_t error = find_rows(gpu, call, *end, width, height); error != cudaSuccess) return error;
    return copy_box(gpu, call, to.rows, from.rows, {width, height.value_or(1), 1}, kind, queue);
}

cudaError_t copy_array(const char* name, const ArrayEnd& to, const ArrayEnd& from, size_t width,
                       std::optional<size_t> height, cudaMemcpyKind kind, Queue queue = {}) {
    return api(name, ApiCall::Kind::Copy,
               [&](Device& gpu, ApiCall& call) { return copy_rows(gpu, call, to, from, width, height, kind, queue); });
}

}  // namespace

// Here an array's width and position are in texels.
cudaError_t runtime::copy_volume_of_array(const char* name, const cudaMemcpy3DParms& how, Queue queue) {
    return api(name, ApiCall::Kind::Copy, [&](Device& gpu, ApiCall& call) {
        const Array* first = find_array(gpu, call, how.dstArray != nullptr ? how.dstArray : how.srcArray);
        if (first == nullptr) return cudaErrorInvalidResourceHandle;
        const size_t texel = first->format.bytes();
        const auto end_of = [&](cudaArray_t array, const cudaPitchedPtr& volume, cudaPos at) {
            return array != nullptr ? ArrayEnd{array, at.x * texel, at.z == 0 ? at.y : SIZE_MAX}
                                    : ArrayEnd{.rows = {volume, at}};
        };
        const size_t height = how.extent.depth > 1 ? SIZE_MAX : how.extent.height * how.extent.depth;
        return copy_rows(gpu, call, end_of(how.dstArray, how.dstPtr, how.dstPos),
                         end_of(how.srcArray, how.srcPtr, how.srcPos), how.extent.width * texel, height, how.kind,
                         queue);
    });
}

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* channels, size_t width, size_t height,
                            unsigned flags) {
    return allocate_array(__func__, array, channels, {width, height, 0}, flags);
}
cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* channels, cudaExtent size,
                              unsigned flags) {
    return allocate_array(__func__, array, channels, size, flags);
}

cudaError_t cudaFreeArray(cudaArray_t handle) {
    return api(__func__, handle == nullptr ? ApiCall::Kind::Other : ApiCall::Kind::Free,
               [&](Device& gpu, ApiCall& call) {
                   if (handle == nullptr || gpu.wait() != cudaSuccess) return gpu.sticky;
                   const Array* array = find_array(gpu, call, handle);
                   if (array == nullptr)
                       return fail(call, call.misuse == ApiMisuse::Freed ? ApiMisuse::FreedTwice : call.misuse);
                   Allocation& texels = *gpu.memory.at(array->address);
                   call.address = texels.address;
                   call.bytes = texels.bytes;
                   gpu.order.forget(texels.id);
                   gpu.memory.release(texels);
                   return cudaSuccess;
               });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* channels, cudaExtent* size, unsigned* flags, cudaArray_t handle) {
    return api(__func__, ApiCall::Kind::Other, [&](Device& gpu, ApiCall& call) {
        const Array* array = find_array(gpu, call, handle);
        if (array == nullptr) return cudaErrorInvalidResourceHandle;
        write_result(channels, array->channels);
        write_result(size, cudaExtent{array->width, array->height, 0});
        write_result(flags, array->flags);
        return cudaSuccess;
    });
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* channels, cudaArray_const_t array) {
    return cudaArrayGetInfo(channels, nullptr, nullptr, const_cast<cudaArray_t>(array));
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch, size_t width,
                                size_t height, cudaMemcpyKind kind) {
    return copy_array(__func__, {to, byte, row}, in_memory(from, pitch), width, height, kind);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_array(__func__, {to, byte, row}, in_memory(from, pitch), width, height, kind, stream);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row, size_t width,
                                  size_t height, cudaMemcpyKind kind) {
    return copy_array(__func__, in_memory(to, pitch), {from, byte, row}, width, height, kind);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t byte, size_t row,
                                       size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_array(__func__, in_memory(to, pitch), {from, byte, row}, width, height, kind, stream);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_byte, size_t to_row, cudaArray_const_t from,
                                     size_t from_byte, size_t from_row, size_t width, size_t height,
                                     cudaMemcpyKind kind) {
    return copy_array(__func__, {to, to_byte, to_row}, {from, from_byte, from_row}, width, height, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return copy_array(__func__, {to, byte, row}, in_memory(from, bytes), bytes, {}, kind);
}
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t byte, size_t row, const void* from, size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_array(__func__, {to, byte, row}, in_memory(from, bytes), bytes, {}, kind, stream);
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t byte, size_t row, size_t bytes,
                                cudaMemcpyKind kind) {
    return copy_array(__func__, in_memory(to, bytes), {from, byte, row}, bytes, {}, kind);
}
cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t byte, size_t row, size_t bytes,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
    return copy_array(__func__, in_memory(to, bytes), {from, byte, row}, bytes, {}, kind, stream);
}
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_byte, size_t to_row, cudaArray_const_t from,
                                   size_t from_byte, size_t from_row, size_t bytes, cudaMemcpyKind kind) {
    return copy_array(__func__, {to, to_byte, to_row}, {from, from_byte, from_row}, bytes, {}, kind);
}
