#include "runtime/device.hpp"

#include "runtime/host_guard.hpp"
#include "text/text.hpp"

namespace wb::runtime {
namespace {

std::map<cudaLimit, size_t> default_limits() {
    return {{cudaLimitStackSize, kDefaultStackBytes}, {cudaLimitPrintfFifoSize, limits::kOutputBytes},
            {cudaLimitMallocHeapSize, 8 << 20},       {cudaLimitDevRuntimePendingLaunchCount, 2048},
            {cudaLimitMaxL2FetchGranularity, 64},     {cudaLimitPersistingL2CacheSize, 0}};
}

// Before any of the program's own code.
[[gnu::constructor]] void start() {
    if (plan().line_buffered) std::setvbuf(stdout, nullptr, _IOLBF, 0);
    platform::watch_for_crashes(report_crash);
    start_guarding_host();
    device().limits = default_limits();
}

// A failed assertion makes the driver print by itself, so that text is not lost if the host never waits.
[[gnu::destructor]] void finish() {
    if (!device().failed_assertions.empty()) device().print();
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
    order.host_waits_for_all();
    return wait({});
}

cudaError_t Device::wait(const Clock& until) {
    order.host_waits(until);
    print();
    if (sticky == cudaSuccess) sticky = pending;
    return sticky;
}

void Device::print() {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fwrite(failed_assertions.data(), 1, failed_assertions.size(), stderr);
    text.clear();
    failed_assertions.clear();
}

// After a kernel has failed, only a new process gets a context again.
void Device::reset() {
    if (wait() != cudaSuccess) sticky = cudaErrorDevicesUnavailable;
    memory.release_all();
    streams.clear();
    events.clear();
    textures.clear();
    heap.clear();
    limits = default_limits();
    for (TranslationUnit& unit : units) unit.restore_variables();
    for (auto& [function, kernel] : kernels) kernel.max_dynamic_shared.reset();
}

bool Device::use_stream(cudaStream_t stream, ApiCall& call) {
    thread_local uint32_t own_stream = 0;
    const uint64_t handle = platform::address_of(stream);
    if (stream == cudaStreamPerThread && own_stream == 0) own_stream = ++streams_made;
    call.stream = stream == cudaStreamPerThread ? own_stream : 0;
    if (handle <= platform::address_of(cudaStreamPerThread)) return true;
    if (streams.contains(handle))
        call.stream = static_cast<uint32_t>(handle - kFirstHandle);
    else
        call.misuse = ApiMisuse::Handle;
    return streams.contains(handle);
}

StreamId Device::stream_of(const ApiCall& call) const {
    const uint32_t number = call.stream.value_or(0);
    const auto made = streams.find(kFirstHandle + number);
    return {number, made == streams.end() || made->second.flags != cudaStreamNonBlocking};
}

Work Device::work_of(ApiCall& call) {
    last_work = std::chrono::steady_clock::now();
    if (call.frames.empty()) call.frames = frames_here();
    const StreamId stream = stream_of(call);
    const bool is_library = call.launch && call.launch->file.empty();
    return {{!call.launch ? call.function
             : is_library ? std::string(signature::bare_name(call.launch->kernel))
                          : call.launch->kernel,
             call.launch.has_value(), stream.number, stream.blocking, call.frames}};
}

cudaError_t Device::blame_host_address(ApiCall& call, uint64_t address, ApiMisuse otherwise) {
    const bool readable = address % sizeof(void*) == 0 && memory.at(address) == nullptr && platform::is_mapped(address);
    const Allocation* meant = readable ? memory.at(read_as<uint64_t>(platform::pointer_to(address))) : nullptr;
    if (meant == nullptr) return fail(call, otherwise);
    (call.blames_source ? call.from : call.to) = meant->place(0);
    return fail(call, ApiMisuse::AddressOfPointer);
}

cudaError_t query(const char* function, const Body& body, ApiCall::Kind kind) {
    Device& gpu = device();
    const std::scoped_lock lock(gpu.mutex);
    ApiCall call{.kind = kind, .function = function};
    cudaError_t error = cudaSuccess;
    try {
        const GuardsDown down;
        take_host_writes(gpu.memory);
        error = body(gpu, call);
        choose_guards(gpu.memory, gpu.order);
    } catch (const std::bad_alloc&) {
        refuse(tr("This computer has too little memory to run the program."));
    } catch (const std::runtime_error& limit) {
        refuse(limit.what());
    }
    // To a query this is an answer, and no failure.
    if (error == cudaErrorNotReady && call.misuse == ApiMisuse::None) return error;
    if (error != cudaSuccess) {
        if (error != cudaErrorNotReady) last_error() = error;
        call.error = cudaGetErrorName(error);
        call.sticky = error == gpu.sticky;
    } else if (call.error.empty() &&
               (call.kind == ApiCall::Kind::Other ||
                (call.kind == ApiCall::Kind::AskDevice && std::exchange(gpu.asked_about_device, true)))) {
        return error;
    }
    if (call.frames.empty()) call.frames = frames_here();
    call.text_waits = !gpu.text.empty() && gpu.failed_assertions.empty();
    report(call);
    return error;
}

cudaError_t api(const char* function, ApiCall::Kind kind, const Body& body) {
    return query(
        function, [&](Device& gpu, ApiCall& call) { return gpu.sticky != cudaSuccess ? gpu.sticky : body(gpu, call); },
        kind);
}

}  // namespace wb::runtime
