// cuBLAS's calls for handles, statuses and transfers.
#include "runtime/blas_call.hpp"
#include "runtime/copies.hpp"

using namespace wb;
using namespace wb::runtime;

namespace {

std::pair<const char*, const char*> words_for_status(cublasStatus_t status) {
    static const auto* const table = new std::map<int, std::pair<const char*, const char*>>{
        {CUBLAS_STATUS_SUCCESS, {"CUBLAS_STATUS_SUCCESS", "success"}},
        {CUBLAS_STATUS_NOT_INITIALIZED, {"CUBLAS_STATUS_NOT_INITIALIZED", "the library was not initialized"}},
        {CUBLAS_STATUS_ALLOC_FAILED, {"CUBLAS_STATUS_ALLOC_FAILED", "the resource allocation failed"}},
        {CUBLAS_STATUS_INVALID_VALUE,
         {"CUBLAS_STATUS_INVALID_VALUE", "an unsupported value or parameter was passed to the function"}},
        {CUBLAS_STATUS_ARCH_MISMATCH,
         {"CUBLAS_STATUS_ARCH_MISMATCH", "the function requires an architectural feature absent from the device"}},
        {CUBLAS_STATUS_MAPPING_ERROR, {"CUBLAS_STATUS_MAPPING_ERROR", "an access to GPU memory space failed"}},
        {CUBLAS_STATUS_EXECUTION_FAILED,
         {"CUBLAS_STATUS_EXECUTION_FAILED", "the function failed to launch on the GPU"}},
        {CUBLAS_STATUS_INTERNAL_ERROR, {"CUBLAS_STATUS_INTERNAL_ERROR", "an internal operation failed"}},
        {CUBLAS_STATUS_NOT_SUPPORTED, {"CUBLAS_STATUS_NOT_SUPPORTED", "the requested functionality is not supported"}},
        {CUBLAS_STATUS_LICENSE_ERROR, {"CUBLAS_STATUS_LICENSE_ERROR", "the license check failed"}}};
    const auto found = table->find(status);
    return found != table->end() ? found->second : std::pair("unrecognized status", "unrecognized status");
}

cublasStatus_t illegal_value(ApiCall& call, const char* argument, int64_t given,
                             cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE) {
    call.misuse = ApiMisuse::BlasValue;
    call.blas = {.argument = argument, .given = given};
    return status;
}

cublasStatus_t with_handle(const char* name, cublasHandle_t handle,
                           const std::function<cublasStatus_t(BlasHandle&, ApiCall&)>& body) {
    return blas::enter(name, ApiCall::Kind::Other, [&](Device& gpu, ApiCall& call) {
        BlasHandle* found = blas::find_handle(gpu, call, handle);
        return found != nullptr ? body(*found, call) : CUBLAS_STATUS_NOT_INITIALIZED;
    });
}

template <class Field, class Value>
cublasStatus_t set_option(const char* name, cublasHandle_t handle, Field BlasHandle::* field, Value value) {
    return with_handle(name, handle, [&](BlasHandle& own, ApiCall&) {
        own.*field = value;
        return CUBLAS_STATUS_SUCCESS;
    });
}

template <class T, class Read>
cublasStatus_t get_option(const char* name, cublasHandle_t handle, T* result, Read read) {
    return with_handle(name, handle, [&](BlasHandle& own, ApiCall& call) {
        return write_result(result, std::invoke(read, own)) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                                           : illegal_value(call, "result", 0);
    });
}

// A vector is a matrix of one row, whose increments are its leading dimensions.
struct Transfer {
    int rows = 0, columns = 0, element = 0;
    const void* from = nullptr;
    int from_stride = 0;
    void* to = nullptr;
    int to_stride = 0;
    bool is_vector = false;
};

cublasStatus_t check_transfer(ApiCall& call, const Transfer& what) {
    const std::array<std::pair<const char*, int>, 2> strides = {
        {{what.is_vector ? "incx" : "lda", what.from_stride}, {what.is_vector ? "incy" : "ldb", what.to_stride}}};
    if (what.element <= 0) return illegal_value(call, "elemSize", what.element);
    for (const auto& [name, stride] : strides)
        if (stride <= 0) return illegal_value(call, name, stride);
    if (what.is_vector && what.columns < 0) return illegal_value(call, "n", what.columns, CUBLAS_STATUS_MAPPING_ERROR);
    if (what.rows < 0 || what.columns < 0)
        return illegal_value(call, what.rows < 0 ? "rows" : "cols", what.rows < 0 ? what.rows : what.columns);
    for (const auto& [name, stride] : strides) {
        if (stride >= what.rows) continue;
        call.misuse = ApiMisuse::LeadingDimension;
        call.blas = {.argument = name, .given = stride, .least = what.rows};
        return CUBLAS_STATUS_MAPPING_ERROR;
    }
    return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t run_transfer(const char* name, const Transfer& what, cudaMemcpyKind kind, Queue queue = {}) {
    return blas::enter(name, ApiCall::Kind::Copy, [&](Device& gpu, ApiCall& call) {
        if (const cublasStatus_t status = check_transfer(call, what); status != CUBLAS_STATUS_SUCCESS) return status;
        const auto bytes = [&](int elements) {
            return static_cast<size_t>(elements) * static_cast<size_t>(what.element);
        };
        cudaExtent box{bytes(what.rows), static_cast<size_t>(what.columns), 1};
        if (what.from_stride == what.rows && what.to_stride == what.rows) box = {box.width * box.height, 1, 1};
        const bool copied = gpu.sticky == cudaSuccess &&
                            copy_box(gpu, call, {what.to, bytes(what.to_stride)}, {what.from, bytes(what.from_stride)},
                                     box, kind, queue) == cudaSuccess;
        return copied ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_MAPPING_ERROR;
    });
}

}  // namespace

const char* cublasGetStatusName(cublasStatus_t status) { return words_for_status(status).first; }
const char* cublasGetStatusString(cublasStatus_t status) { return words_for_status(status).second; }

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
    return blas::enter("cublasCreate", ApiCall::Kind::Other, [&](Device& gpu, ApiCall& call) {
        if (gpu.sticky != cudaSuccess) return CUBLAS_STATUS_NOT_INITIALIZED;
        if (handle == nullptr) return illegal_value(call, "handle", 0);
        const uint64_t number = kFirstHandle + gpu.blas_handles_made++;
        gpu.blas_handles[number] = {};
        *handle = reinterpret_cast<cublasHandle_t>(platform::pointer_to(number));
        return CUBLAS_STATUS_SUCCESS;
    });
}

// It frees device memory, and so waits for the device.
cublasStatus_t cublasDestroy(cublasHandle_t handle) {
    return blas::enter("cublasDestroy", ApiCall::Kind::Wait, [&](Device& gpu, ApiCall& call) {
        if (blas::find_handle(gpu, call, handle) == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
        gpu.wait();
        gpu.blas_handles.erase(platform::address_of(handle));
        return CUBLAS_STATUS_SUCCESS;
    });
}

// It needs no handle.
cublasStatus_t cublasGetVersion(cublasHandle_t, int* version) {
    return write_result(version, CUBLAS_VERSION) == cudaSuccess ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void*, size_t) {
    return with_handle("cublasSetWorkspace", handle, [](BlasHandle&, ApiCall&) { return CUBLAS_STATUS_SUCCESS; });
}
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
    return set_option("cublasSetStream", handle, &BlasHandle::stream, stream);
}
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
    return get_option("cublasGetStream", handle, stream, &BlasHandle::stream);
}
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
    return with_handle("cublasSetPointerMode", handle, [&](BlasHandle& own, ApiCall& call) {
        const auto number = std::bit_cast<unsigned>(mode);
        if (number > CUBLAS_POINTER_MODE_DEVICE) return illegal_value(call, "mode", number);
        own.scalars_on_device = mode == CUBLAS_POINTER_MODE_DEVICE;
        return CUBLAS_STATUS_SUCCESS;
    });
}
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
    return get_option("cublasGetPointerMode", handle, mode, &BlasHandle::scalars_on_device);
}
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
    return set_option(__func__, handle, &BlasHandle::math_mode, mode);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
    return get_option(__func__, handle, mode, &BlasHandle::math_mode);
}
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
    return set_option(__func__, handle, &BlasHandle::atomics_mode, mode);
}
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
    return get_option(__func__, handle, mode, &BlasHandle::atomics_mode);
}

cublasStatus_t cublasSetVector(int n, int element, const void* x, int incx, void* y, int incy) {
    return run_transfer(__func__, {1, n, element, x, incx, y, incy, true}, cudaMemcpyHostToDevice);
}
cublasStatus_t cublasGetVector(int n, int element, const void* x, int incx, void* y, int incy) {
    return run_transfer(__func__, {1, n, element, x, incx, y, incy, true}, cudaMemcpyDeviceToHost);
}
cublasStatus_t cublasSetMatrix(int rows, int columns, int element, const void* a, int lda, void* b, int ldb) {
    return run_transfer(__func__, {rows, columns, element, a, lda, b, ldb}, cudaMemcpyHostToDevice);
}
cublasStatus_t cublasGetMatrix(int rows, int columns, int element, const void* a, int lda, void* b, int ldb) {
    return run_transfer(__func__, {rows, columns, element, a, lda, b, ldb}, cudaMemcpyDeviceToHost);
}
cublasStatus_t cublasSetVectorAsync(int n, int element, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream) {
    return run_transfer(__func__, {1, n, element, x, incx, y, incy, true}, cudaMemcpyHostToDevice, stream);
}
cublasStatus_t cublasGetVectorAsync(int n, int element, const void* x, int incx, void* y, int incy,
                                    cudaStream_t stream) {
    return run_transfer(__func__, {1, n, element, x, incx, y, incy, true}, cudaMemcpyDeviceToHost, stream);
}
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element, const void* a, int lda, void* b, int ldb,
                                    cudaStream_t stream) {
    return run_transfer(__func__, {rows, columns, element, a, lda, b, ldb}, cudaMemcpyHostToDevice, stream);
}
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element, const void* a, int lda, void* b, int ldb,
                                    cudaStream_t stream) {
    return run_transfer(__func__, {rows, columns, element, a, lda, b, ldb}, cudaMemcpyDeviceToHost, stream);
}
