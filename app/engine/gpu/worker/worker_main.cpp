// warpbook-gpu: the worker that talks to the driver. After any error the engine replaces it, so nothing is unwound
// here.
#include <array>
#include <utility>

#include "engine/gpu/guards/recording.hpp"
#include "engine/gpu/messages.hpp"
#include "engine/gpu/worker/driver.hpp"
#include "engine/gpu/worker/relocation.hpp"
#include "platform/worker.hpp"
#include "trace/limits.hpp"

namespace wb::gpu {
namespace {

constexpr uint32_t kSpacingShift = 37;  // an int index into 16-byte cells stays within half of it
constexpr size_t kStackBytes = 8192;

// Memory that stays mapped from launch to launch, and grows when it must, at an address with nothing near it.
class Mapping {
public:
    void provide(CUdeviceptr address, size_t bytes, CUdevice device) {
        if (bytes <= size_) return;
        if (size_ != 0) WB_CUDA(cuMemUnmap, address, size_);
        const CUmemLocation place{CU_MEM_LOCATION_TYPE_DEVICE, device};
        const CUmemAllocationProp properties{.type = CU_MEM_ALLOCATION_TYPE_PINNED, .location = place};
        const CUmemAccessDesc access{place, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
        size_t unit = 0;
        WB_CUDA(cuMemGetAllocationGranularity, &unit, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
        size_ = (bytes + unit - 1) / unit * unit;
        CUmemGenericAllocationHandle memory = 0;
        WB_CUDA(cuMemCreate, &memory, size_, &properties, 0);
        WB_CUDA(cuMemMap, address, size_, 0, memory, 0);
        WB_CUDA(cuMemRelease, memory);
        WB_CUDA(cuMemSetAccess, address, size_, &access, 1);
    }

private:
    size_t size_ = 0;
};

CUmodule load(const std::string& ptx) {
    // With at most 64 registers a thread, a block of 1,024 always fits, however much the recorder adds.
    std::array<char, 2048> log{};
    std::array options = {CU_JIT_MAX_REGISTERS, CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes numbers in the place of pointers
    const auto number = [](uintptr_t value) { return reinterpret_cast<void*>(value); };
    std::array<void*, 3> values = {number(64), log.data(), number(log.size() - 1)};
    CUmodule module = nullptr;
    const CUresult result =
        WB_DRIVER(cuModuleLoadDataEx)(&module, ptx.c_str(), options.size(), options.data(), values.data());
    if (result != CUDA_SUCCESS && log[0] != '\0') throw DriverError(log.data());
    require_success(result);
    return module;
}

class GpuContext {
public:
    explicit GpuContext(const OpenDevice& device) : device_(device) {
        WB_CUDA(cuCtxSetLimit, CU_LIMIT_STACK_SIZE, kStackBytes);
        WB_CUDA(cuMemAddressReserve, &reserved_, size_t{limits::kBuffers + 2} << kSpacingShift, 0, 0, 0);
        for (CUevent& event : events_) WB_CUDA(cuEventCreate, &event, CU_EVENT_DEFAULT);
    }

    JobResult run(LaunchJob job) {
        prepare(job);
        const Relocation relocation(job.launch, address_of(0), kSpacingShift);
        relocation.to_device(job.launch);
        const Recording recording(job.launch, guarded_.sites);
        const std::vector<BufferSpec> specs = job.launch.buffers();
        JobResult result;
        result.trace.buffers.resize(specs.size());
        for (size_t i = 0; i < specs.size(); ++i) mappings_[i].provide(address_of(i), specs[i].bytes(), device_.handle);
        // The records come after the buffers' windows, where no stray access is let through.
        const CUdeviceptr records = address_of(limits::kBuffers);
        mappings_.back().provide(records, recording.bytes(), device_.handle);
        WB_CUDA(cuMemsetD8, records, 0, recording.bytes());

        CUfunction kernel = kernel_of(guarded_module_, job);
        int static_shared = 0;
        WB_CUDA(cuFuncGetAttribute, &static_shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel);
        const auto shared_start =
            static_cast<uint32_t>(device_.attribute(CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK));
        const Placement placement{
            records, address_of(0), kSpacingShift,
            shared_start + (static_cast<uint32_t>(static_shared) + 15) / 16 * 16 + job.launch.shared_bytes,
            uint64_t{limits::kGpuSeconds} * 1'000'000'000};
        const Table table = recording.table(placement);
        CUdeviceptr table_address = 0;
        WB_CUDA(cuModuleGetGlobal, &table_address, nullptr, guarded_module_, kTableSymbol);
        WB_CUDA(cuMemcpyHtoD, table_address, &table, sizeof table);
        result.recorded_ms = launch(kernel, job.launch);

        for (size_t i = 0; i < specs.size(); ++i) {
            result.trace.buffers[i].bytes.resize(specs[i].bytes());
            download(address_of(i), result.trace.buffers[i].bytes);
        }
        recording.read(download, placement, result.trace);
        relocation.from_device(result.trace);
        if (job.time_unguarded && result.trace.faults.empty()) {
            if (plain_module_ == nullptr) plain_module_ = load(job.ptx);
            // The first launch of a kernel pays for loading it.
            for (int i = 0; i < (has_state_ ? 1 : 2); ++i)
                result.unguarded_ms = launch(kernel_of(plain_module_, job), job.launch);
        }
        return result;
    }

private:
    CUdeviceptr address_of(size_t buffer) const { return reserved_ + ((buffer + 1) << kSpacingShift); }

    // A module with __device__ variables is loaded afresh, so that they start each launch with their initial values.
    void prepare(const LaunchJob& job) {
        if (job.ptx == ptx_ && !has_state_) return;
        for (CUmodule* module : {&guarded_module_, &plain_module_})
            if (*module != nullptr) WB_CUDA(cuModuleUnload, std::exchange(*module, nullptr));
        const ptx::Module module = ptx::parse(job.ptx, job.file_name);
        has_state_ = std::ranges::any_of(module.variables,
                                         [](const ptx::Variable& v) { return v.space == ptx::StateSpace::Global; });
        guarded_ = instrument(module);
        guarded_module_ = load(guarded_.ptx);
        ptx_ = job.ptx;
    }

    static CUfunction kernel_of(CUmodule module, const LaunchJob& job) {
        for (const auto& [name, bytes] : job.launch.symbols) {
            CUdeviceptr address = 0;
            size_t size = 0;
            WB_CUDA(cuModuleGetGlobal, &address, &size, module, name.c_str());
            WB_CUDA(cuMemcpyHtoD, address, bytes.data(), std::min(size, bytes.size()));
        }
        CUfunction kernel = nullptr;
        WB_CUDA(cuModuleGetFunction, &kernel, module, job.kernel.c_str());
        // A whole program may have opted in to more than the usual.
        if (job.launch.shared_bytes != 0)
            WB_CUDA(cuFuncSetAttribute, kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                    static_cast<int>(job.launch.shared_bytes));
        return kernel;
    }

    static void download(CUdeviceptr address, std::span<std::byte> into) {
        WB_CUDA(cuMemcpyDtoH, into.data(), address, into.size());
    }

    static void upload(CUdeviceptr address, const BufferSpec& spec) {
        Bytes initial(spec.bytes());
        fill_cells(spec, initial, 0, spec.cells());
        WB_CUDA(cuMemcpyHtoD, address, initial.data(), initial.size());
    }

    // Returns the kernel's time in milliseconds.
    double launch(CUfunction kernel, Launch launch) {
        std::array<CUdeviceptr, limits::kBuffers> addresses{};
        std::vector<void*> parameters;
        size_t buffer = 0;
        for (Argument& argument : launch.arguments) {
            if (auto* bytes = std::get_if<Bytes>(&argument)) {
                parameters.push_back(bytes->data());
                continue;
            }
            addresses[buffer] = address_of(buffer);
            upload(addresses[buffer], std::get<BufferSpec>(argument));
            parameters.push_back(&addresses[buffer++]);
        }
        const auto [grid, block] = launch.shape;
        WB_CUDA(cuStreamSynchronize, nullptr);
        WB_CUDA(cuEventRecord, events_[0], nullptr);
        WB_CUDA(cuLaunchKernel, kernel, grid.x, grid.y, grid.z, block.x, block.y, block.z, launch.shared_bytes, nullptr,
                parameters.data(), nullptr);
        WB_CUDA(cuEventRecord, events_[1], nullptr);
        WB_CUDA(cuEventSynchronize, events_[1]);
        float milliseconds = 0;
        WB_CUDA(cuEventElapsedTime, &milliseconds, events_[0], events_[1]);
        return milliseconds;
    }

    const OpenDevice& device_;
    CUdeviceptr reserved_ = 0;
    std::array<Mapping, limits::kBuffers + 1> mappings_;
    std::array<CUevent, 2> events_{};
    std::string ptx_;
    bool has_state_ = false;
    Instrumented guarded_;
    CUmodule guarded_module_ = nullptr, plain_module_ = nullptr;
};

}  // namespace
}  // namespace wb::gpu

int main() {
    using namespace wb;
    const gpu::OpenDevice device = gpu::open_device();
    std::optional<gpu::GpuContext> context;
    platform::serve([&](std::string question) {
        if (question.empty()) return platform::reply_with(device.description, !device.description.usable());
        try {
            if (!context) context.emplace(device);
            auto job = platform::from_message<gpu::LaunchJob>(std::move(question));
            // Only a new context gives back what a kernel allocated and did not free.
            const bool allocates = job.ptx.find(") malloc") != std::string::npos;
            return platform::reply_with(context->run(std::move(job)), allocates);
        } catch (const std::exception& error) {
            return platform::reply_with(gpu::JobResult{.error = error.what()}, true);
        }
    });
}
