#include "runtime/blas_call.hpp"

namespace wb::runtime::blas {

// The first mistake of a call is the one that is told, but a wrong size also explains why elements are unwritten.
void Call::blame(ApiMisuse misuse, const char* argument, const void* pointer) {
    if (call_.misuse != ApiMisuse::None && (call_.misuse != ApiMisuse::Unwritten || misuse == ApiMisuse::Unwritten))
        return;
    call_.misuse = misuse;
    call_.to = gpu_.memory.place_of(platform::address_of(pointer));
    record().argument = argument;
}

cublasStatus_t Call::refuse_value(const char* argument, int64_t given, cublasStatus_t status) {
    blame(ApiMisuse::BlasValue, argument);
    record().given = given;
    return status;
}

cublasStatus_t Call::refuse_leading_dimension(const char* argument, int64_t given, int64_t least) {
    blame(ApiMisuse::LeadingDimension, argument);
    record().given = given;
    record().least = least;
    return CUBLAS_STATUS_INVALID_VALUE;
}

cublasStatus_t Call::refuse_null(const char* argument) {
    blame(ApiMisuse::NotAllocated, argument);
    return CUBLAS_STATUS_INVALID_VALUE;
}

const void* Call::on_device(const char* name, const void* pointer) {
    if (const uint64_t address = platform::address_of(pointer);
        gpu_.memory.at(address) == nullptr && platform::is_mapped(address))
        blame(ApiMisuse::ScalarOnHost, name);
    return pointer;
}

const void* Call::on_host(const char* name, const void* pointer) {
    const Allocation* found = gpu_.memory.at(platform::address_of(pointer));
    if (pointer != nullptr && (found == nullptr || found->on_host())) return pointer;
    blame(pointer == nullptr ? ApiMisuse::NotAllocated : ApiMisuse::ScalarOnDevice, name);
    crashes_at = pointer;
    stop();
}

// Nothing where a GPU would fail, which it does once an access leaves the memory's large page.
std::optional<Call::Located> Call::locate(const Operand& operand, uint64_t element, bool writes) {
    const uint64_t address = platform::address_of(operand.pointer);
    Allocation* allocation = gpu_.memory.at(address);
    if (allocation == nullptr) {
        const Allocations::Freed* freed = gpu_.memory.freed_at(address);
        blame(freed != nullptr               ? ApiMisuse::Freed
              : platform::is_mapped(address) ? ApiMisuse::HostPointer
                                             : ApiMisuse::NotAllocated,
              operand.name, operand.pointer);
        if (freed == nullptr || gpu_.memory.is_unmapped(*freed)) gpu_.pending = cudaErrorIllegalAddress;
        return std::nullopt;
    }
    const uint64_t offset = address - allocation->address, room = allocation->bytes - offset;
    const auto elements = static_cast<uint64_t>((operand.columns - 1) * std::abs(operand.stride) + operand.rows);
    const uint64_t reach = std::min(elements, UINT64_MAX / 16) * element;
    if (reach > room) {
        if (call_.misuse == ApiMisuse::None || call_.misuse == ApiMisuse::Unwritten) call_.bytes = reach;
        blame(ApiMisuse::TooLarge, operand.name, operand.pointer);
    }
    if (reach > room + kLargePage) {
        gpu_.pending = cudaErrorIllegalAddress;
        return std::nullopt;
    }
    record().allocations.push_back(allocation->id);
    if (writes) record().written = allocation->id;
    return Located{operand, allocation, offset, element};
}

// With a negative increment a vector starts at its far end.
void Call::transfer(const Located& where, std::byte* dense, bool writes) {
    const Operand& operand = where.operand;
    Allocation& allocation = *where.allocation;
    const std::span<std::byte> memory = allocation.data();
    const uint64_t element = where.element, column_bytes = static_cast<uint64_t>(operand.rows) * element;
    const auto columns = static_cast<uint64_t>(operand.columns),
               step = static_cast<uint64_t>(std::abs(operand.stride)) * element;
    ByteSet reached;
    for (uint64_t column = 0, at = where.offset; column < columns && at < memory.size(); ++column, at += step) {
        std::byte* own = dense + (operand.stride < 0 ? columns - 1 - column : column) * column_bytes;
        const uint64_t bytes = std::min(column_bytes, memory.size() - at);
        std::memcpy(writes ? &memory[at] : own, writes ? own : &memory[at], bytes);
        reached.append({at, at + bytes});
    }
    if (writes) {
        allocation.wrote(reached);
        allocation.element = static_cast<uint32_t>(element);
    } else if (const ByteSet unwritten = allocation.unwritten().within(reached);
               !unwritten.empty() && plan().checks && call_.misuse == ApiMisuse::None) {
        blame(ApiMisuse::Unwritten, operand.name, operand.pointer);
        call_.first_unwritten = unwritten.extent().begin;
    }
    uses.emplace_back(&allocation, writes ? Touched{.written = reached} : Touched{.read = reached});
}

cublasStatus_t enter(const char* function, ApiCall::Kind kind,
                     const std::function<cublasStatus_t(Device&, ApiCall&)>& body) {
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;
    query(
        function,
        [&](Device& gpu, ApiCall& call) {
            call.blas.emplace();
            status = body(gpu, call);
            if (status != CUBLAS_STATUS_SUCCESS) call.error = cublasGetStatusName(status);
            call.sticky =
                status != CUBLAS_STATUS_SUCCESS && gpu.sticky != cudaSuccess && call.misuse == ApiMisuse::None;
            return cudaSuccess;
        },
        kind);
    return status;
}

BlasHandle* find_handle(Device& gpu, ApiCall& call, cublasHandle_t handle) {
    const auto found = gpu.blas_handles.find(platform::address_of(handle));
    if (found != gpu.blas_handles.end()) return &found->second;
    call.misuse = ApiMisuse::BlasHandle;
    return nullptr;
}

cublasStatus_t compute(Entry entry, const Routine& routine, const std::function<cublasStatus_t(Call&)>& body) {
    const void* crashes_at = nullptr;
    const cublasStatus_t result = enter(entry.function, ApiCall::Kind::Blas, [&](Device& gpu, ApiCall& call) {
        call.blas = {.sizes = routine.sizes, .element = routine.element};
        const BlasHandle* handle = find_handle(gpu, call, entry.handle);
        if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
        if (gpu.sticky != cudaSuccess || !gpu.use_stream(handle->stream, call)) return CUBLAS_STATUS_EXECUTION_FAILED;
        Call work(gpu, call, handle->scalars_on_device);
        try {
            const bool runs = gpu.pending == cudaSuccess && !plan().skips_kernels;
            if (const cublasStatus_t status = runs ? body(work) : CUBLAS_STATUS_SUCCESS;
                status != CUBLAS_STATUS_SUCCESS)
                return status;
        } catch (const Call::Stopped&) {
            crashes_at = work.crashes_at;
        }
        gpu.order.submit(gpu.work_of(call), std::move(work.uses));
        const bool waits = work.record().answers_host = routine.answers && !handle->scalars_on_device;
        return waits && gpu.wait(gpu.order.clock_of(gpu.stream_of(call))) != cudaSuccess ? CUBLAS_STATUS_MAPPING_ERROR
                                                                                         : CUBLAS_STATUS_SUCCESS;
    });
    // Now that the journal has the reason, the program crashes as it does with NVIDIA's library.
    if (crashes_at != nullptr) static_cast<void>(*static_cast<const volatile char*>(crashes_at));
    return result;
}

}  // namespace wb::runtime::blas
