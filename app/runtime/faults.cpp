// What a kernel's faults mean for the program round it.
#include "runtime/launch.hpp"

namespace wb::runtime {
namespace {

bool is_far(int64_t offset, uint64_t extent, int64_t reach) {
    return offset < -reach || offset >= static_cast<int64_t>(extent) + reach;
}

bool leaves_its_page(const Trace& trace, const Fault& fault) {
    if (is_far(fault.offset, fault.extent, kLargePage)) return true;
    if (fault.buffer < 0 || fault.actor.access == Access::Read) return false;
    const BufferTrace& buffer = trace.buffers[static_cast<size_t>(fault.buffer)];
    const int64_t cell = size_of(buffer.spec.type);
    return (buffer.after.count != 0 && is_far(buffer.after.highest * cell, fault.extent, kLargePage)) ||
           (buffer.before.count != 0 && is_far(buffer.before.lowest * cell, fault.extent, kLargePage));
}

// The pointer or texture among the arguments that lies nearest below `address`, if it is none of the device's.
std::string parameter_near(Device& gpu, Kernel& kernel, const Launch& launch, uint64_t address) {
    std::string name;
    uint64_t nearest = uint64_t{1} << 32;
    const std::vector<signature::Parameter>& parameters = kernel.signature().parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
        if (parameters[i].bytes != sizeof(uint64_t)) continue;
        auto pointer = read_as<uint64_t>(std::get<Bytes>(launch.arguments[i]).data());
        if (const auto texture = launch.textures.find(pointer); texture != launch.textures.end())
            pointer = texture->second.address;
        else if (parameters[i].form != signature::Parameter::Form::Pointer)
            continue;
        if (gpu.memory.at(pointer) != nullptr || address - pointer >= nearest) continue;
        nearest = address - pointer;
        name = parameters[i].name;
    }
    return name;
}

// Returns whether a GPU would notice.
bool classify_miss(Device& gpu, Kernel& kernel, const Launch& launch, journal::KernelFault& found) {
    const Fault& fault = found.fault;
    if (fault.detail == FaultDetail::LeavesRow) return false;
    if (fault.size == 0) return true;
    if (fault.space == Space::Local) return is_far(fault.offset, fault.extent, kLargePage);
    if (fault.space == Space::Shared)
        return fault.extent == 0 || is_far(fault.offset, fault.extent, analysis::kMaxSharedBytes);
    if (!fault.subject.empty() && fault.buffer < 0 && !is_far(fault.offset, fault.extent, kLargePage)) return false;
    if (!fault.subject.empty() && !is_far(fault.offset, fault.extent, 8 * kLargePage))
        return leaves_its_page(gpu.trace, fault);

    // The engine blames the nearest memory that it was given, which for a stale pointer is the wrong one.
    auto address = static_cast<uint64_t>(fault.offset);
    if (!fault.subject.empty()) {
        const auto named =
            std::ranges::find(gpu.trace.buffers, fault.subject, [](const BufferTrace& b) { return b.spec.name; });
        if (named == gpu.trace.buffers.end()) return true;
        address += named->spec.address;
    }
    const Allocations::Freed* freed = gpu.memory.freed_at(address);
    if (freed == nullptr && !fault.subject.empty()) return true;
    found.parameter = parameter_near(gpu, kernel, launch, address);
    if (freed != nullptr) {
        found.misuse = ApiMisuse::Freed;
        found.allocation = freed->id;
        return gpu.memory.is_unmapped(*freed);
    }
    if (platform::is_mapped(address))
        found.misuse = found.parameter.empty() ? ApiMisuse::InnerHostPointer : ApiMisuse::HostPointer;
    else if (!found.parameter.empty() || address < kLargePage)
        found.misuse = ApiMisuse::NotAllocated;
    return true;
}

cudaError_t error_for(Device& gpu, Kernel& kernel, const Launch& launch, journal::KernelFault& found) {
    switch (found.fault.kind) {
        case FaultKind::OutOfBounds:
            return classify_miss(gpu, kernel, launch, found) ? cudaErrorIllegalAddress : cudaSuccess;
        case FaultKind::Misaligned:
            return cudaErrorMisalignedAddress;
        case FaultKind::Assert:
            return found.fault.detail == FaultDetail::None ? cudaErrorAssert : cudaErrorLaunchFailure;
        case FaultKind::BarrierDivergence:
            return found.fault.detail == FaultDetail::GridBarrier ? cudaErrorLaunchTimeout : cudaSuccess;
        case FaultKind::Texture: {
            // A GPU notices neither a null handle nor one that has been destroyed.
            const auto handle = static_cast<uint64_t>(found.fault.offset);
            return handle == 0 || handle - kFirstTexture < gpu.textures_made ? cudaSuccess : cudaErrorIllegalAddress;
        }
        case FaultKind::EndlessLoop:
            return found.fault.detail == FaultDetail::CallDepth || found.fault.detail == FaultDetail::StackOverflow
                       ? cudaErrorIllegalAddress
                       : cudaErrorLaunchTimeout;
        default:
            return cudaSuccess;
    }
}

}  // namespace

cudaError_t classify_faults(Device& gpu, Kernel& kernel, const Launch& launch, const std::vector<Fault>& faults,
                            journal::LaunchRecord& launched) {
    cudaError_t first = cudaSuccess;
    launched.faults.clear();
    for (const Fault& fault : faults) {
        journal::KernelFault found{fault};
        const cudaError_t error = error_for(gpu, kernel, launch, found);
        if (found.misuse != ApiMisuse::None) found.fault.cause = {};  // no index is to blame for a bad pointer
        if (first == cudaSuccess) first = error;
        if (!kernel.lines_in().empty() || error != cudaSuccess || fault.kind == FaultKind::OutOfBounds)
            launched.faults.push_back(std::move(found));
    }
    return first;
}

}  // namespace wb::runtime
