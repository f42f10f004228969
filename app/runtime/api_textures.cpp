// The Runtime API's calls for texture objects.
#include "engine/cpu/sampler.hpp"
#include "runtime/arrays.hpp"
#include "runtime/gpu_model.hpp"
#include "text/text.hpp"

using namespace wb;
using namespace wb::runtime;

namespace {

// Like a GPU, this does not ask whether the memory is the device's or is large enough. A read finds that out.
cudaError_t take_memory(ApiCall& call, const cudaResourceDesc& resource, Texture& texture) {
    const auto& line = resource.res.linear;
    const auto& rows = resource.res.pitch2D;
    const bool linear = texture.linear_memory = resource.resType == cudaResourceTypeLinear;
    const std::optional<TexelFormat> format = format_of(linear ? line.desc : rows.desc);
    if (!format) return fail(call, ApiMisuse::ChannelFormat, cudaErrorInvalidChannelDescriptor);
    texture.format = *format;
    texture.address = platform::address_of(linear ? line.devPtr : rows.devPtr);
    texture.pitch = linear ? 0 : rows.pitchInBytes;
    if (texture.address == 0) return fail(call, ApiMisuse::NotAllocated);
    if (texture.address % gpu_model::kPitchAlignment != 0 || texture.pitch % gpu_model::kTexturePitchAlignment != 0)
        return fail(call, ApiMisuse::TextureAlignment);
    const size_t width = linear ? line.sizeInBytes / format->bytes() : rows.width, height = linear ? 1 : rows.height;
    if (linear ? width > gpu_model::kLinearTextureWidth
               : width - 1 >= gpu_model::kTextureWidth || height - 1 >= gpu_model::kPitchedTextureHeight)
        return fail(call, ApiMisuse::TextureSize);
    texture.width = static_cast<uint32_t>(width);
    texture.height = static_cast<uint32_t>(height);
    return cudaSuccess;
}

cudaError_t take_resource(Device& gpu, ApiCall& call, const cudaResourceDesc& resource, Texture& texture) {
    if (resource.resType == cudaResourceTypeLinear || resource.resType == cudaResourceTypePitch2D)
        return take_memory(call, resource, texture);
    // No call that makes a mipmapped array is linked, so any other kind is a mistake.
    if (resource.resType != cudaResourceTypeArray) return cudaErrorInvalidValue;
    const Array* array = find_array(gpu, call, resource.res.array.array);
    if (array == nullptr) return cudaErrorInvalidResourceHandle;
    texture = {array->address, array->row_bytes(), static_cast<uint32_t>(array->width),
               static_cast<uint32_t>(array->rows()), array->format};
    return cudaSuccess;
}

cudaError_t take_settings(ApiCall& call, const cudaTextureDesc& settings, Texture& texture) {
    const bool floats = texture.format.kind == TexelFormat::Kind::Float;
    texture.filters = settings.filterMode == cudaFilterModeLinear;
    texture.normalized_values = settings.readMode == cudaReadModeNormalizedFloat;
    texture.normalized_coordinates = settings.normalizedCoords != 0;
    const bool can_normalize = !floats && texture.format.channel_bytes < 4;
    if (texture.filters && !floats && !(texture.normalized_values && can_normalize))
        return fail(call, ApiMisuse::FilterSetting, cudaErrorInvalidFilterSetting);
    if (texture.normalized_values && !can_normalize)
        return fail(call, ApiMisuse::NormSetting, cudaErrorInvalidNormSetting);
    if (settings.sRGB != 0 && texture.normalized_values)
        refuse(tr("Warpbook does not simulate textures with sRGB conversion."));
    if (texture.linear_memory) return cudaSuccess;
    for (size_t axis = 0; axis < texture.modes.size(); ++axis) {
        const auto mode = static_cast<AddressMode>(settings.addressMode[axis] & 3);
        // Wrapping and mirroring need normalized coordinates.
        texture.modes[axis] = texture.normalized_coordinates || mode == AddressMode::Border ? mode : AddressMode::Clamp;
    }
    for (size_t channel = 0; channel < texture.border.size(); ++channel)
        texture.border[channel] = cpu::stored_border(texture, settings.borderColor[channel]);
    return cudaSuccess;
}

template <class T>
cudaError_t describe_texture(const char* name, T* result, cudaTextureObject_t handle, T TextureObject::* part) {
    return api(name, ApiCall::Kind::Other, [&](Device& gpu, ApiCall&) {
        const auto found = gpu.textures.find(handle);
        return found == gpu.textures.end() ? cudaErrorInvalidValue : write_result(result, found->second.*part);
    });
}

}  // namespace

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* settings, const cudaResourceViewDesc* view) {
    return api(__func__, ApiCall::Kind::Other, [&](Device& gpu, ApiCall& call) {
        if (view != nullptr) refuse(tr("Warpbook does not simulate textures with a resource view."));
        if (handle == nullptr || resource == nullptr) return cudaErrorInvalidValue;
        if (settings == nullptr) return cudaErrorInvalidResourceHandle;
        TextureObject made{{}, *resource, *settings};
        if (const cudaError_t error = take_resource(gpu, call, *resource, made.texture); error != cudaSuccess)
            return error;
        if (const cudaError_t error = take_settings(call, *settings, made.texture); error != cudaSuccess) return error;
        *handle = kFirstTexture + gpu.textures_made++;
        gpu.textures[*handle] = made;
        return cudaSuccess;
    });
}

// A GPU accepts any handle here.
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    return api(__func__, ApiCall::Kind::Other, [&](Device& gpu, ApiCall&) {
        gpu.textures.erase(handle);
        return cudaSuccess;
    });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource, cudaTextureObject_t handle) {
    return describe_texture(__func__, resource, handle, &TextureObject::resource);
}
cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* settings, cudaTextureObject_t handle) {
    return describe_texture(__func__, settings, handle, &TextureObject::settings);
}
