#include "engine/gpu/worker/driver.hpp"

#include <array>

#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::gpu {
namespace {

constexpr int kOldestDriver = 13000;  // as CUDA versions go; NVIDIA numbers this driver 580
constexpr int kMinComputeCapability = 75;

OpenDevice first_usable() {
    int version = 0, count = 0;
    WB_CUDA(cuDriverGetVersion, &version);
    const std::string driver = fmt::format("{}.{}", version / 1000, version % 1000 / 10);
    if (version < kOldestDriver)
        throw DriverError(
            tr("The NVIDIA driver supports CUDA {}, and Warpbook needs CUDA 13. Install driver 580 or newer.", driver));
    if (const CUresult started = WB_DRIVER(cuInit)(0); started != CUDA_ERROR_NO_DEVICE) {
        require_success(started);
        WB_CUDA(cuDeviceGetCount, &count);
    }
    std::string why_not = tr("The NVIDIA driver is installed, but finds no GPU.");
    for (int i = 0; i < count; ++i) {
        OpenDevice device;
        std::array<char, 256> name{};
        WB_CUDA(cuDeviceGet, &device.handle, i);
        WB_CUDA(cuDeviceGetName, name.data(), name.size(), device.handle);
        const int major = device.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
        const int minor = device.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        if (major * 10 + minor < kMinComputeCapability) {
            why_not = tr("The {} has compute capability {}.{}, and CUDA 13 needs 7.5 (Turing) or newer.", name.data(),
                         major, minor);
            continue;
        }
        device.description = {
            name.data(), {}, static_cast<uint32_t>(device.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)), driver};
        CUcontext context = nullptr;
        WB_CUDA(cuDevicePrimaryCtxRetain, &context, device.handle);
        WB_CUDA(cuCtxSetCurrent, context);
        return device;
    }
    throw DriverError(why_not);
}

}  // namespace

void* driver_symbol(const char* name) {
    static void* const library = platform::load_library("libcuda.so.1");
    if (library == nullptr)
        throw DriverError(tr("No NVIDIA driver was found. With an NVIDIA card, install driver 580 or newer."));
    void* symbol = platform::find_symbol(library, name);
    if (symbol == nullptr) throw DriverError(tr("The NVIDIA driver lacks {}. Install driver 580 or newer.", name));
    return symbol;
}

void require_success(CUresult result) {
    if (result == CUDA_SUCCESS) return;
    const char *name = nullptr, *text = nullptr;
    WB_DRIVER(cuGetErrorName)(result, &name);
    WB_DRIVER(cuGetErrorString)(result, &text);
    throw DriverError(
        tr("The NVIDIA driver reports {}: {}.", name != nullptr ? name : "?", text != nullptr ? text : "?"));
}

int OpenDevice::attribute(CUdevice_attribute which) const {
    int value = 0;
    WB_CUDA(cuDeviceGetAttribute, &value, which, handle);
    return value;
}

OpenDevice open_device() {
    try {
        return first_usable();
    } catch (const DriverError& error) {
        return {.description = {.why_not = error.what()}};
    }
}

}  // namespace wb::gpu
