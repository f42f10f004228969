// The Runtime API's calls about the device, and about errors.
#include "runtime/device.hpp"
#include "runtime/gpu_model.hpp"

using namespace wb;
using namespace wb::runtime;

namespace {

std::pair<const char*, const char*> words_for(cudaError_t error) {
    static const auto* const table = new std::map<int, std::pair<const char*, const char*>>{
#include "error_names.inc"
    };
    const auto found = table->find(error);
    return found != table->end() ? found->second : std::pair("unrecognized error code", "unrecognized error code");
}

cudaError_t on_device(const char* name, int ordinal, const std::function<cudaError_t()>& body,
                      ApiCall::Kind kind = ApiCall::Kind::Other) {
    return query(
        name,
        [&](Device&, ApiCall& call) {
            return ordinal == 0 ? body() : fail(call, ApiMisuse::Ordinal, cudaErrorInvalidDevice);
        },
        kind);
}

// A program may skip its work because of the answer.
cudaError_t ask_device(const char* name, int ordinal, const std::function<cudaError_t()>& body) {
    return on_device(name, ordinal, body, ApiCall::Kind::AskDevice);
}

template <class T, class Value>
cudaError_t answer(const char* name, T* result, const Value& value) {
    return query(name, [&](Device&, ApiCall&) { return write_result(result, value); });
}

cudaError_t do_nothing(const char* name) {
    return api(name, ApiCall::Kind::Other, [](Device&, ApiCall&) { return cudaSuccess; });
}

cudaFuncCache cache_preference = cudaFuncCachePreferNone;

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return words_for(error).first; }
const char* cudaGetErrorString(cudaError_t error) { return words_for(error).second; }

cudaError_t cudaPeekAtLastError() {
    const std::scoped_lock lock(device().mutex);
    if (last_error() != cudaSuccess || (device().launches != 0 && !std::exchange(device().asked_about_launch, true)))
        query(
            __func__,
            [](Device&, ApiCall& call) {
                call.value = last_error();
                return cudaSuccess;
            },
            ApiCall::Kind::AskError);
    return last_error();
}

cudaError_t cudaGetLastError() {
    cudaPeekAtLastError();
    return std::exchange(last_error(), cudaSuccess);
}

cudaError_t cudaDeviceSynchronize() {
    return api(__func__, ApiCall::Kind::Wait, [](Device& gpu, ApiCall&) { return gpu.wait(); });
}

cudaError_t cudaDeviceReset() {
    return query(
        __func__,
        [](Device& gpu, ApiCall&) {
            gpu.reset();
            return cudaSuccess;
        },
        ApiCall::Kind::Reset);
}

cudaError_t cudaGetDeviceCount(int* count) {
    return ask_device(__func__, 0, [&] { return write_result(count, 1); });
}
cudaError_t cudaGetDevice(int* ordinal) { return answer(__func__, ordinal, 0); }
cudaError_t cudaChooseDevice(int* ordinal, const cudaDeviceProp*) { return answer(__func__, ordinal, 0); }
cudaError_t cudaDriverGetVersion(int* version) { return answer(__func__, version, CUDART_VERSION); }
cudaError_t cudaRuntimeGetVersion(int* version) { return answer(__func__, version, CUDART_VERSION); }
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
    return query(__func__, [&](Device& gpu, ApiCall&) { return write_result(flags, gpu.flags | cudaDeviceMapHost); });
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
    return answer(__func__, preference, cache_preference);
}
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
    return answer(__func__, banks, cudaSharedMemBankSizeFourByte);
}

cudaError_t cudaSetDevice(int ordinal) {
    return on_device(__func__, ordinal, [] { return cudaSuccess; });
}

cudaError_t cudaInitDevice(int ordinal, unsigned, unsigned) {
    return on_device(__func__, ordinal, [] { return cudaSuccess; });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    return query(__func__, [&](Device& gpu, ApiCall&) {
        return (flags & ~cudaDeviceMask) != 0 ? cudaErrorInvalidValue : write_result(&gpu.flags, flags);
    });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int ordinal) {
    return ask_device(__func__, ordinal, [&] { return write_result(properties, gpu_model::properties()); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int ordinal) {
    return ask_device(__func__, ordinal, [&] {
        const std::optional<int> found = gpu_model::attribute(attribute);
        return found ? write_result(value, *found) : cudaErrorInvalidValue;
    });
}

cudaError_t cudaDeviceGetPCIBusId(char* id, int length, int ordinal) {
    return on_device(__func__, ordinal, [&] {
        if (id == nullptr || length <= 0) return cudaErrorInvalidValue;
        std::snprintf(id, static_cast<size_t>(length), "0000:00:00.0");
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int ordinal, int peer) {
    return on_device(__func__, ordinal | peer, [&] { return write_result(can, 0); });
}

// The only device is not its own peer.
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) { return on_device(__func__, -1, {}); }
cudaError_t cudaDeviceDisablePeerAccess(int) { return on_device(__func__, -1, {}); }

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return api(__func__, ApiCall::Kind::Other, [&](Device& gpu, ApiCall&) {
        constexpr size_t kLargestStack = 512 << 10;
        if (limit == cudaLimitStackSize && value >= kLargestStack) return cudaErrorInvalidValue;
        if (limit == cudaLimitStackSize) value = (value + 15) / 16 * 16;
        return gpu.limits.contains(limit) ? write_result(&gpu.limits[limit], value) : cudaErrorUnsupportedLimit;
    });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return api(__func__, ApiCall::Kind::Other, [&](Device& gpu, ApiCall&) {
        return gpu.limits.contains(limit) ? write_result(value, gpu.limits[limit]) : cudaErrorUnsupportedLimit;
    });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
    return answer(__func__, &cache_preference, preference);
}
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return do_nothing(__func__); }
cudaError_t cudaCtxResetPersistingL2Cache() { return do_nothing(__func__); }
// NOLINTBEGIN(readability-identifier-naming): the names are NVIDIA's
extern "C" cudaError_t cudaProfilerStart() { return do_nothing(__func__); }
extern "C" cudaError_t cudaProfilerStop() { return do_nothing(__func__); }
// NOLINTEND(readability-identifier-naming)
