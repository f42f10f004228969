// The calls that nvcc writes into a program, and the Runtime API's calls about kernels.
#include "runtime/gpu_model.hpp"
#include "runtime/launch.hpp"

using namespace wb;
using namespace wb::runtime;

namespace {

struct Configuration {
    dim3 grid, block;
    size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;
    platform::Frames frames;  // taken at the <<<>>>, since later ones lead through the kernel's own first line
    bool cooperative = false;
};

// The arguments of a launch may themselves launch, so configurations nest.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): dim3 only lacks noexcept
thread_local std::array<Configuration, 16> configurations;
thread_local size_t depth = 0;

TranslationUnit& unit_of(void** handle) { return *reinterpret_cast<TranslationUnit*>(handle); }

cudaError_t with_kernel(const char* name, const void* function, const std::function<cudaError_t(Kernel&)>& body) {
    return api(name, ApiCall::Kind::Other, [&](Device& gpu, ApiCall&) {
        const auto found = gpu.kernels.find(function);
        return found == gpu.kernels.end() ? cudaErrorInvalidDeviceFunction : body(found->second);
    });
}

cudaError_t start(const void* function, const Configuration& how, void** arguments) {
    return query(
        how.frames.count != 0 ? journal::kChevrons
        : how.cooperative     ? "cudaLaunchCooperativeKernel"
                              : "cudaLaunchKernel",
        [&](Device& gpu, ApiCall& call) {
            call.frames.assign(how.frames.at.begin(), how.frames.at.begin() + how.frames.count);
            const auto found = gpu.kernels.find(function);
            if (gpu.sticky != cudaSuccess) return gpu.sticky;
            if (found == gpu.kernels.end()) return cudaErrorInvalidDeviceFunction;
            if (!gpu.use_stream(how.stream, call)) return cudaErrorInvalidResourceHandle;
            const Shape shape{{how.grid.x, how.grid.y, how.grid.z}, {how.block.x, how.block.y, how.block.z}};
            return launch(gpu, call, found->second, shape, how.shared_bytes, how.cooperative, arguments);
        },
        ApiCall::Kind::Launch);
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are NVIDIA's
extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
    TranslationUnit* unit = nullptr;
    query(__func__, [&](Device& gpu, ApiCall&) {
        unit = &gpu.units.emplace_back(wrapper, gpu.memory);
        return cudaSuccess;
    });
    return reinterpret_cast<void**>(unit);
}
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
char __cudaInitModule(void**) { return 1; }

void __cudaRegisterFunction(void** handle, const char* function, char*, const char* symbol, int, void*, void*, void*,
                            void*, int*) {
    device().kernels.try_emplace(function, unit_of(handle), symbol);
}

void __cudaRegisterVar(void** handle, char* variable, char*, const char* symbol, int, size_t size, int, int) {
    Allocation*& home = unit_of(handle).variables[symbol];
    if (home == nullptr) home = &device().memory.declare(MemoryKind::Variable, size, ptx::source_name(symbol));
    device().symbols[variable] = home;
}

void __cudaRegisterManagedVar(void** handle, void** pointer, char*, const char* symbol, int, size_t size, int, int) {
    Allocation*& home = unit_of(handle).variables[symbol];
    if (home == nullptr) home = &device().memory.declare(MemoryKind::Managed, size, ptx::source_name(symbol));
    *pointer = platform::pointer_to(home->address);
    device().symbols[*pointer] = home;
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream) {
    configurations[depth++ % configurations.size()] = {grid, block, shared_bytes, stream, platform::calling_frames()};
    return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, void* stream) {
    if (depth == 0) return query(__func__, [](Device&, ApiCall&) { return cudaErrorMissingConfiguration; });
    const Configuration& how = configurations[--depth % configurations.size()];
    *grid = how.grid;
    *block = how.block;
    *shared_bytes = how.shared_bytes;
    *static_cast<cudaStream_t*>(stream) = how.stream;
    return cudaSuccess;
}

cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* function) {
    return write_result(kernel, const_cast<void*>(function));
}

cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3, dim3, void** arguments, size_t, cudaStream_t) {
    return start(kernel, configurations[depth % configurations.size()], arguments);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

cudaError_t cudaGetKernel(cudaKernel_t* kernel, const void* function) { return __cudaGetKernel(kernel, function); }

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                             cudaStream_t stream) {
    return start(function, {grid, block, shared_bytes, stream}, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                                        size_t shared_bytes, cudaStream_t stream) {
    return start(function, {grid, block, shared_bytes, stream, {}, true}, arguments);
}

// Of the other attributes only a cluster changes what a kernel computes, and the engine refuses code that uses one.
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* how, const void* function, void** arguments) {
    const bool cooperative =
        std::ranges::any_of(std::span(how->attrs, how->numAttrs), [](const cudaLaunchAttribute& each) {
            return each.id == cudaLaunchAttributeCooperative && each.val.cooperative != 0;
        });
    return start(function, {how->gridDim, how->blockDim, how->dynamicSmemBytes, how->stream, {}, cooperative},
                 arguments);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
    return with_kernel(__func__, function, [&](Kernel& kernel) {
        cudaFuncAttributes found{};
        found.sharedSizeBytes = kernel.program().static_shared_bytes;
        found.localSizeBytes = kernel.program().functions.front().local_bytes;
        for (const ptx::Variable& variable : kernel.unit.module->variables)
            if (variable.space == ptx::StateSpace::Const) found.constSizeBytes += variable.bytes;
        found.maxThreadsPerBlock = static_cast<int>(kernel.max_threads());
        found.numRegs = static_cast<int>(kernel.registers());
        found.ptxVersion = found.binaryVersion = plan().capability;
        found.maxDynamicSharedSizeBytes = static_cast<int>(kernel.dynamic_shared_limit());
        found.preferredShmemCarveout = cudaSharedmemCarveoutDefault;
        return write_result(attributes, found);
    });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
    return with_kernel(__func__, function, [&](Kernel& kernel) {
        if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return cudaSuccess;
        const auto bytes = static_cast<uint32_t>(value);
        if (bytes > gpu_model::architecture().block_shared_bytes() - kernel.program().static_shared_bytes)
            return cudaErrorInvalidValue;
        kernel.max_dynamic_shared = bytes;
        return cudaSuccess;
    });
}

cudaError_t cudaFuncGetName(const char** name, const void* function) {
    return with_kernel(__func__, function, [&](Kernel& kernel) { return write_result(name, kernel.symbol.c_str()); });
}

cudaError_t cudaFuncSetCacheConfig(const void* function, cudaFuncCache) {
    return with_kernel(__func__, function, [](Kernel&) { return cudaSuccess; });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* function, cudaSharedMemConfig) {
    return with_kernel(__func__, function, [](Kernel&) { return cudaSuccess; });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* function, int threads,
                                                                   size_t shared_bytes, unsigned) {
    return with_kernel(__func__, function, [&](Kernel& kernel) {
        if (threads <= 0) return cudaErrorInvalidValue;
        const auto size = static_cast<uint32_t>(threads);
        if (size > kernel.max_threads() || shared_bytes > kernel.dynamic_shared_limit()) return write_result(blocks, 0);
        return write_result(blocks, gpu_model::blocks_at_once(size, kernel.registers(),
                                                              shared_bytes + kernel.program().static_shared_bytes));
    });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function, int threads,
                                                          size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads, shared_bytes, 0);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* function, int blocks, int) {
    return with_kernel(__func__, function, [&](Kernel& kernel) {
        if (blocks <= 0) return cudaErrorInvalidValue;
        const uint32_t share = gpu_model::architecture().block_shared_bytes() / static_cast<uint32_t>(blocks);
        return write_result(bytes, std::min(share - std::min(share, kernel.program().static_shared_bytes),
                                            kernel.dynamic_shared_limit()));
    });
}
