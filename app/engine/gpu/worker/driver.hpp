// The CUDA driver, loaded at run time so that Warpbook starts without one. For the worker process only.
#pragma once

#include <cuda.h>

#include <stdexcept>

#include "engine/gpu/engine.hpp"

namespace wb::gpu {

struct DriverError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void* driver_symbol(const char* name);  // throws DriverError if there is none
void require_success(CUresult result);

// cuda.h maps many names to versioned ones with macros, which must be expanded before they are quoted.
#define WB_QUOTE(name) #name
#define WB_DRIVER(function) reinterpret_cast<decltype(&(function))>(::wb::gpu::driver_symbol(WB_QUOTE(function)))
#define WB_CUDA(function, ...) ::wb::gpu::require_success(WB_DRIVER(function)(__VA_ARGS__))

struct OpenDevice {
    Device description;
    CUdevice handle = 0;
    int attribute(CUdevice_attribute which) const;
};

// Makes the first usable GPU current, or says why there is none.
OpenDevice open_device();

}  // namespace wb::gpu
