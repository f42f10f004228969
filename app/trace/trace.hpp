// A trace coming out of an engine. Every colour, count and finding is read from one.
// Engines fill a Trace that they are given, so that a relaunch reuses its memory.
#pragma once

#include <string>
#include <vector>

#include "trace/byte_set.hpp"
#include "trace/cause.hpp"
#include "trace/launch.hpp"

namespace wb {

// One store. `cell` is negative or past the end for a stray one.
struct Write {
    uint32_t buffer = 0;
    ThreadNumber thread = kNoThread;
    int64_t cell = 0;
};

// Stores that missed a buffer on one side.
struct Overrun {
    uint64_t count = 0;
    int64_t lowest = INT64_MAX, highest = INT64_MIN;

    void add(const Overrun& more) {
        count += more.count;
        lowest = std::min(lowest, more.lowest);
        highest = std::max(highest, more.highest);
    }
};

struct BufferTrace {
    BufferSpec spec;
    Bytes bytes;
    std::vector<uint32_t> writes;
    std::vector<ThreadNumber> writer;  // the last one
    std::vector<uint32_t> time;        // of the last write, if any, on its block's clock; empty from a GPU
    std::vector<uint8_t> contested;    // 1 where different threads wrote
    Overrun before, after;
    Touched touched;  // if the run was asked for it

    bool has_value(size_t cell) const { return spec.defines(cell) || writes[cell] != 0; }
    // Calls `visitor` with the cell's value, in its own type.
    template <class Visitor>
    decltype(auto) visit_value(size_t cell, Visitor&& visitor) const {
        return visit_scalar(spec.type, [&]<class T>(T) { return visitor(read_as<T>(&bytes[cell * sizeof(T)])); });
    }
};

struct BlockTrace {
    uint32_t position = 0;        // 0 for the block that started first
    uint32_t duration = 1;        // the last reading of its clock
    uint32_t multiprocessor = 0;  // GPU only
};

// One bit a lane.
struct WarpTrace {
    uint32_t wrote = 0;    // stored into a buffer
    uint32_t strayed = 0;  // stored outside one
};

enum class FaultKind : uint8_t {
    OutOfBounds,
    Misaligned,
    Race,
    UninitializedRead,
    BarrierDivergence,
    EndlessLoop,
    Assert,
    DivisionByZero,
    PrintFormat  // Fault::subject is the conversion that the device's printf does not know
};
enum class Space : uint8_t { Global, Shared, Local, Constant };
enum class Access : uint8_t { Read, Write, Atomic };
enum class FaultDetail : uint8_t {
    None,
    SkippedBarrier,
    OtherBarrier,
    WarpBarrier,
    CallDepth,      // Warpbook's own limit
    StackOverflow,  // a GPU's: Fault::size is the stack's bytes
    AbsentBlocks,   // blocks wait while others cannot start: Fault::extent is how many fit at once
    Trap,
    UnsetVariable,
    AbsentLane,    // Fault::offset is the lane that a shuffle read
    LeavesRow,     // Fault::offset and Fault::extent are of the row
    Underaligned,  // Fault::extent is the variable's alignment
    TooManyArguments
};

// One party to a fault.
struct ThreadAccess {
    ThreadNumber thread = kNoThread;
    uint32_t line = 0;  // in the learner's file; 0 if unknown
    Access access = Access::Read;
};

// The first instance of something that went wrong, and how often it happened between the same lines.
struct Fault {
    FaultKind kind = FaultKind::OutOfBounds;
    FaultDetail detail = FaultDetail::None;
    ThreadAccess actor, other;
    Space space = Space::Global;
    std::string subject;  // the memory's name, empty for a wild pointer; or the text of a failed assertion
    int buffer = -1;      // index into Trace::buffers, if the memory is one
    int64_t offset = 0;   // in bytes from the memory's start
    uint32_t size = 0;    // of the access
    uint64_t extent = 0;  // of the memory, in bytes; or of the stack, in calls
    uint64_t count = 1;
    bool within_warp = false;  // every instance of this race is between the lanes of one warp
    Cause cause;               // no engine fills it in: see analysis/causes.hpp
    // Of a __shared__, __constant__ or __device__ array as it is declared, where a -G build has said so.
    std::vector<uint32_t> dimensions;
    uint32_t element_bytes = 0;

    bool repeats_as(const Fault& f) const {
        const auto same = [](const ThreadAccess& a, const ThreadAccess& b) {
            return a.line == b.line && a.access == b.access;
        };
        const bool same_lines =
            (same(actor, f.actor) && same(other, f.other)) || (same(actor, f.other) && same(other, f.actor));
        return kind == f.kind && detail == f.detail && same_lines && (offset < 0) == (f.offset < 0) &&
               subject == f.subject;
    }
};

// Where the lanes of one warp went in one request.
struct RequestSample {
    uint32_t cost = 0;  // sectors, or bank conflicts
    uint32_t lanes = 0;
    uint32_t size = 0;
    std::array<uint32_t, kWarpSize> offset{};  // bytes from the start of the buffer, or of shared memory
};

// The loads, or the stores, that one line made to one kind of memory.
struct LineTraffic {
    uint32_t line = 0;
    Space space = Space::Global;
    Access access = Access::Read;
    uint64_t requests = 0, cost = 0;
    RequestSample worst;
};

struct Trace {
    Shape shape;
    std::vector<BufferTrace> buffers;
    std::vector<BlockTrace> blocks;
    std::vector<WarpTrace> warps;
    std::vector<Write> overwritten;  // writes that another thread replaced, oldest first, up to limits::kLoggedWrites
    std::vector<Write> strays;       // likewise, writes out of bounds
    std::vector<Fault> faults;
    std::vector<LineTraffic> traffic;  // counted as Nsight Compute counts, but from the PTX
    std::string output;                // from printf, up to limits::kOutputBytes
    // As the launch left them, for the next launch. Only for a ptx::Module::resident, or if the run was asked for it.
    std::map<std::string, Bytes> symbols;
    uint64_t steps = 0;  // of the CPU engine
    bool too_large_to_check = false;  // some memory of a launch that ran in place
};

}  // namespace wb
