#include "runtime/device.hpp"

#include "text/text.hpp"

namespace wb::runtime {
namespace {

std::map<cudaLimit, size_t> default_limits() {
    return {{cudaLimitStackSize, 1024},           {cudaLimitPrintfFifoSize, limits::kOutputBytes},
            {cudaLimitMallocHeapSize, 8 << 20},   {cudaLimitDevRuntimePendingLaunchCount, 2048},
            {cudaLimitMaxL2FetchGranularity, 64}, {cudaLimitPersistingL2CacheSize, 0}};
}

// Before any of the program's own code.
[[gnu::constructor]] void start() {
    if (plan().line_buffered) std::setvbuf(stdout, nullptr, _IOLBF, 0);
    platform::watch_for_crashes([](const platform::Crash& crash) {
        if (open_at_early_access(crash)) return true;
        report(journal::kCrashMark, crash);
        return false;
    });
    device().limits = default_limits();
}

}  // namespace

Device& device() {
    static auto* const only = new Device;
    return *only;
}

cudaError_t& last_error() {
    thread_local cudaError_t error = cudaSuccess;
    return error;
}

cudaError_t Device::wait() {
    open_managed_memory();
    std::fwrite(text.data(), 1, text.size(), stdout);
    text.clear();
    if (sticky == cudaSuccess) sticky = pending;
    return sticky;
}

// After a kernel has failed, only a new process gets a context again.
void Device::reset() {
    if (wait() != cudaSuccess) sticky = cudaErrorDevicesUnavailable;
    memory.release_all();
    streams.clear();
    events.clear();
    heap.clear();
    limits = default_limits();
    for (TranslationUnit& unit : units) unit.restore_variables();
    for (auto& [function, kernel] : kernels) kernel.max_dynamic_shared.reset();
}

bool Device::use_stream(cudaStream_t stream, ApiCall& call) const {
    const uint64_t handle = platform::address_of(stream);
    if (handle <= platform::address_of(cudaStreamPerThread)) return true;
    call.stream = static_cast<uint32_t>(handle - kFirstHandle);
    if (!streams.contains(handle)) call.misuse = ApiMisuse::Handle;
    return streams.contains(handle);
}

cudaError_t query(const char* function, const Body& body, ApiCall::Kind kind) {
    Device& gpu = device();
    const std::scoped_lock lock(gpu.mutex);
    ApiCall call{.kind = kind, .function = function};
    cudaError_t error = cudaSuccess;
    try {
        error = body(gpu, call);
    } catch (const std::bad_alloc&) {
        refuse(tr("This computer has too little memory to run the program."));
    } catch (const std::runtime_error& limit) {
        refuse(limit.what());
    }
    if (error != cudaSuccess) {
        last_error() = error;
        call.error = cudaGetErrorName(error);
        call.sticky = error == gpu.sticky;
    } else if (call.kind == ApiCall::Kind::Other) {
        return error;
    }
    if (call.frames.empty()) call.frames = frames_here();
    call.text_waits = !gpu.text.empty();
    report(call);
    return error;
}

cudaError_t api(const char* function, ApiCall::Kind kind, const Body& body) {
    return query(
        function, [&](Device& gpu, ApiCall& call) { return gpu.sticky != cudaSuccess ? gpu.sticky : body(gpu, call); },
        kind);
}

}  // namespace wb::runtime
