// The stand-in runtime's state, and the frame that every call of its API runs in.
//
// Work is done at once, in the order of the calls. That is one of the orders which streams and events allow, since a
// call can only wait for earlier ones. StreamOrder finds where another would differ. As with a GPU, the host learns of
// a kernel's text and of its failure only when it next waits.
#pragma once

#include <cuda_runtime_api.h>

#include <chrono>
#include <mutex>

#include "engine/cpu/engine.hpp"
#include "runtime/modules.hpp"
#include "runtime/report.hpp"
#include "runtime/stream_order.hpp"

namespace wb::runtime {

using journal::ApiCall;
using journal::ApiMisuse;

struct Stream {
    unsigned flags = 0;
    int priority = 0;
};

struct Event {
    unsigned flags = 0;
    std::optional<std::chrono::steady_clock::time_point> recorded;
    Clock clock;
};

// Its texels lie row after row in an allocation, whose address the program never sees.
struct Array {
    uint64_t address = 0;
    cudaChannelFormatDesc channels{};
    TexelFormat format;
    size_t width = 0, height = 0;  // the height is 0 in one dimension
    unsigned flags = 0;

    size_t row_bytes() const { return width * format.bytes(); }
    size_t rows() const { return std::max<size_t>(height, 1); }
};

struct TextureObject {
    Texture texture;
    cudaResourceDesc resource{};
    cudaTextureDesc settings{};
};

struct BlasHandle {
    cudaStream_t stream = nullptr;
    bool scalars_on_device = false;
    int math_mode = 0, atomics_mode = 0;
};

struct Device {
    std::recursive_mutex mutex;
    Allocations memory;
    std::list<TranslationUnit> units;
    std::map<const void*, Kernel> kernels;       // by their host functions
    std::map<const void*, Allocation*> symbols;  // by their host variables
    std::map<uint64_t, Stream> streams;
    std::map<uint64_t, Event> events;
    std::map<uint64_t, Array> arrays;  // the freed ones too
    std::map<uint64_t, TextureObject> textures;
    std::map<uint64_t, BlasHandle> blas_handles;
    uint32_t streams_made = 0, events_made = 0, textures_made = 0, blas_handles_made = 0;
    std::map<cudaLimit, size_t> limits;
    unsigned flags = 0;

    StreamOrder order;
    Clock polled;                                     // the work that a query has once called not ready
    std::chrono::steady_clock::time_point last_work;  // when a stream was last given any

    cpu::Engine engine;
    Trace trace;
    std::map<std::string, Bytes> heap;
    uint32_t launches = 0;
    uint64_t saved_bytes = 0, steps = 0, debug_steps = 0;
    bool asked_about_launch = false, asked_about_device = false;

    std::string text, failed_assertions;  // that kernels have printed
    cudaError_t pending = cudaSuccess, sticky = cudaSuccess;

    cudaError_t wait();  // for all work
    cudaError_t wait(const Clock& until);
    void reset();
    void print();  // what kernels have
    // False for a handle that is no stream. Notes the stream's number in `call`.
    bool use_stream(cudaStream_t stream, ApiCall& call);
    // These are for a call that has its stream.
    StreamId stream_of(const ApiCall& call) const;
    Work work_of(ApiCall& call);
    // Fails the call for `address`, which is not the device's, and finds out if it holds a pointer that is.
    cudaError_t blame_host_address(ApiCall& call, uint64_t address, ApiMisuse otherwise);
};

Device& device();

// Handles are numbers, past those that CUDA gives a meaning.
inline constexpr uint64_t kFirstHandle = 0x100;
// A launch's arguments are searched for these, so they are numbers that a size or a count is unlikely to be.
inline constexpr uint64_t kFirstTexture = 0x7E8C'0001;

cudaError_t& last_error();  // of this thread

inline cudaError_t fail(ApiCall& call, ApiMisuse misuse, cudaError_t error = cudaErrorInvalidValue) {
    call.misuse = misuse;
    return error;
}

// Runs one call, and enters it in the journal. After a kernel has failed, `api` only gives that error; `query` is for
// the calls that need no context, and still work.
using Body = std::function<cudaError_t(Device&, ApiCall&)>;
cudaError_t api(const char* function, ApiCall::Kind kind, const Body& body);
cudaError_t query(const char* function, const Body& body, ApiCall::Kind kind = ApiCall::Kind::Other);

template <class T, class Value>
cudaError_t write_result(T* result, const Value& value) {
    if (result == nullptr) return cudaErrorInvalidValue;
    *result = static_cast<T>(value);
    return cudaSuccess;
}

}  // namespace wb::runtime
