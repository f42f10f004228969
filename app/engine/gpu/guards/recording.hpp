// The host side of the recorder: lays its records out in one zeroed piece of device memory, and reads them back into a
// trace. It knows nothing of the driver, so tests can run the guarded PTX on the CPU engine.
#pragma once

#include <functional>
#include <span>

#include "engine/gpu/guards/instrument.hpp"
#include "engine/gpu/guards/table.hpp"

namespace wb::gpu {

// Where the launch's memory is on the device.
struct Placement {
    uint64_t records = 0, first_buffer = 0;
    uint32_t spacing_shift = 0;
    uint32_t shared_end = 0;
    uint64_t nanoseconds = 0;
};

using Download = std::function<void(uint64_t address, std::span<std::byte> into)>;

class Recording {
public:
    Recording(const Launch& launch, std::span<const GuardedSite> sites);

    size_t bytes() const { return bytes_; }
    Table table(const Placement& placement) const;
    // Fills in all but the buffers' contents, which must be in `trace` already.
    void read(const Download& download, const Placement& placement, Trace& trace) const;

private:
    void read_faults(std::span<const SiteRecord> records, const Placement& placement, Trace& trace) const;

    Shape shape_;
    std::vector<BufferSpec> buffers_;
    std::span<const GuardedSite> sites_;
    Table offsets_{};  // a table for records at address 0
    size_t bytes_ = 0;
};

}  // namespace wb::gpu
