// The frame that every call of cuBLAS runs in.
//
// A routine reads each operand into a dense array of its own, computes there, and writes its result back. So it never
// leaves its memory, whatever the arguments: an element that is out of bounds reads as zero and is not written. On a
// GPU a routine is a kernel, and so a bad pointer gives no status, but fails the program's next wait.
#pragma once

#include "runtime/device.hpp"
#include "runtime/include/cublas_v2.h"

namespace wb::runtime::blas {

struct Entry {
    const char* function = nullptr;
    cublasHandle_t handle = nullptr;
};

// Column after column. A vector is one row, with its increment from each column to the next.
struct Operand {
    const char* name = nullptr;
    const void* pointer = nullptr;
    int64_t rows = 1, columns = 1, stride = 1;

    size_t count() const { return static_cast<size_t>(rows * columns); }
};

inline Operand vector(const char* name, const void* pointer, int count, int increment) {
    if (increment == 1) return {name, pointer, count, 1, count};
    return {name, pointer, 1, count, increment};
}

class Call {
public:
    Call(Device& gpu, ApiCall& call, bool scalars_on_device)
        : gpu_(gpu), call_(call), scalars_on_device_(scalars_on_device) {}

    // These end the call before it has done anything.
    cublasStatus_t refuse_value(const char* argument, int64_t given,
                                cublasStatus_t status = CUBLAS_STATUS_INVALID_VALUE);
    cublasStatus_t refuse_leading_dimension(const char* argument, int64_t given, int64_t least);
    cublasStatus_t refuse_null(const char* argument);

    template <class T>
    std::vector<T> read(const Operand& operand) {
        const std::optional<Located> found = locate(operand, sizeof(T), false);
        if (!found) stop();
        std::vector<T> values(operand.count());
        transfer(*found, std::as_writable_bytes(std::span(values)).data(), false);
        return values;
    }
    template <class T>
    void write(const Operand& operand, std::vector<T> values) {
        const std::optional<Located> found = locate(operand, sizeof(T), true);
        if (!found) stop();
        transfer(*found, std::as_writable_bytes(std::span(values)).data(), true);
    }
    // For a result that is not read, before room is made for it.
    void require_room(const Operand& operand) {
        if (!locate(operand, record().element, true)) stop();
    }

    // These go where the handle's pointer mode says.
    template <class T>
    T scalar(const char* name, const T* pointer) {
        if (scalars_on_device_) return read<T>({name, on_device(name, pointer)}).front();
        return *static_cast<const T*>(on_host(name, pointer));
    }
    template <class T>
    cublasStatus_t answer(T* result, T value) {
        if (scalars_on_device_ || gpu_.memory.at(platform::address_of(result)) != nullptr)
            write({"result", on_device("result", result)}, std::vector{value});
        else if (result == nullptr)
            return refuse_null("result");
        else
            *result = value;
        return CUBLAS_STATUS_SUCCESS;
    }

    journal::BlasRecord& record() { return *call_.blas; }
    StreamOrder::Uses uses;
    const void* crashes_at = nullptr;  // where cuBLAS would have followed a bad pointer on the host

    struct Stopped {};  // the routine cannot go on

private:
    struct Located {
        Operand operand;
        Allocation* allocation = nullptr;
        uint64_t offset = 0, element = 0;
    };

    void blame(ApiMisuse misuse, const char* argument, const void* pointer = nullptr);
    std::optional<Located> locate(const Operand& operand, uint64_t element, bool writes);
    void transfer(const Located& where, std::byte* dense, bool writes);
    const void* on_device(const char* name, const void* pointer);
    const void* on_host(const char* name, const void* pointer);
    [[noreturn]] static void stop() { throw Stopped{}; }

    Device& gpu_;
    ApiCall& call_;
    bool scalars_on_device_;
};

// Enters a call in the journal. cuBLAS has statuses of its own, and leaves the runtime's last error alone.
cublasStatus_t enter(const char* function, ApiCall::Kind kind,
                     const std::function<cublasStatus_t(Device&, ApiCall&)>& body);
// Null if it is no handle, and then `call` says so.
BlasHandle* find_handle(Device& gpu, ApiCall& call, cublasHandle_t handle);

struct Routine {
    uint32_t element = 0;  // the bytes of each number
    std::string sizes;
    bool answers = false;  // with one number, for which the host waits unless it is to stay on the device
};
cublasStatus_t compute(Entry entry, const Routine& routine, const std::function<cublasStatus_t(Call&)>& body);

}  // namespace wb::runtime::blas
