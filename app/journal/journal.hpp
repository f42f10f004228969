// What passes between Warpbook and the stand-in runtime inside a learner's program: a plan going in, and a journal of
// calls coming out. Both ends are of one build, and nothing here is kept after a run.
#pragma once

#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "analysis/causes.hpp"
#include "analysis/legality.hpp"
#include "analysis/remarks.hpp"
#include "engine/cpu/order_check.hpp"
#include "journal/progress.hpp"
#include "journal/run_plan.hpp"
#include "platform/host_process.hpp"
#include "trace/limits.hpp"
#include "trace/serialize.hpp"

namespace wb::journal {

inline constexpr uint64_t kDeviceBytes = uint64_t{8} << 30;
inline constexpr uint64_t kSteps = 5 * limits::kSteps;  // longer than for a kernel that is being typed

enum class MemoryKind : uint8_t { Host, Device, Managed, Pinned, Variable };

// One end of a copy, or what is allocated or freed.
struct MemoryLocation {
    MemoryKind memory = MemoryKind::Host;
    uint32_t allocation = 0;  // counted from 1, and never used again; 0 for ordinary host memory
    uint64_t offset = 0;      // or the address, in ordinary host memory
    std::string variable;

    void serialize(auto& a) { a(memory, allocation, offset, variable); }
};

// Why a call failed, or what a kernel's bad pointer was.
enum class ApiMisuse : uint8_t {
    None,
    Direction,
    TooLarge,
    Pitch,
    NotASymbol,
    NotAllocated,
    Freed,
    FreedTwice,
    WrongFree,
    OutOfMemory,
    Handle,
    Ordinal,
    Shape,
    Registers,
    HostPointer,
    InnerHostPointer,
    AddressOfPointer,
    NotReady,
    Overlap,  // the call succeeds all the same
};

// An allocation that a launch could reach.
struct ReachedBuffer {
    uint32_t allocation = 0;
    std::string name;
    Scalar type = Scalar::Int;
    uint32_t element = 0;  // the bytes that the kernel's parameter points to; 0 if unknown
    bool holds_structs = false, written = false;
    analysis::Gap gap;
    bool goes_on = false;  // with cells that an earlier launch left out, so that one meant to

    void serialize(auto& a) { a(allocation, name, type, element, holds_structs, written, gap, goes_on); }
};

struct KernelFault {
    Fault fault;
    ApiMisuse misuse = ApiMisuse::None;
    uint32_t allocation = 0;  // that was freed
    std::string parameter;    // that held the bad pointer, if one did

    void serialize(auto& a) { a(fault, misuse, allocation, parameter); }
};

struct LaunchRecord {
    uint32_t number = 0;  // from 1
    std::string kernel;
    std::string file;      // as the compiler saw it; empty for a library's kernel
    std::string lines_in;  // the same, or for a library's kernel the file of the learner's functor
    Shape shape;
    uint32_t shared_bytes = 0;
    uint32_t counted_shared = 0;  // the part of it that counts against the usual limit
    analysis::KernelLimits limits;
    uint32_t registers = 0;
    std::vector<ReachedBuffer> buffers;
    std::vector<KernelFault> faults;
    bool ran = false, too_large_to_check = false, too_large_to_open = false, saved = false;
    bool shows_results = false;  // it printed, or changed a variable
    bool output_cut = false;
    analysis::SourceCoverage coverage = analysis::SourceCoverage::Whole;
    std::optional<cpu::OrderDependence> order;

    void serialize(auto& a) {
        a(number, kernel, file, shape, shared_bytes, counted_shared, limits.static_shared_bytes, limits.max_threads,
          registers, buffers, faults, ran, too_large_to_check, too_large_to_open, saved, shows_results, output_cut, lines_in, coverage,
          order);
    }
};

inline constexpr const char* kChevrons = "<<<>>>";  // in the place of a function's name

struct ApiCall {
    // The last three are no steps of the timeline, unless they fail. Order is a stream's use of an event.
    enum class Kind : uint8_t { Allocate, Free, Copy, Set, Launch, Wait, Order, Reset, Timing, AskError, Other };

    Kind kind = Kind::Other;
    std::string function;
    std::vector<uint32_t> frames;
    std::string error;    // its name; empty for success
    bool sticky = false;  // the error is an earlier kernel's
    ApiMisuse misuse = ApiMisuse::None;
    MemoryLocation to, from;
    bool blames_source = false;  // the misuse is about `from`
    uint64_t bytes = 0, address = 0;
    std::optional<uint32_t> stream;               // 0 is the default stream
    uint32_t event = 0;                           // counted from 1
    int value = 0;                                // of a memset
    bool may_be_pointer = false;                  // what lay at the host's end of a copy looked like an address
    uint64_t unwritten = 0, first_unwritten = 0;  // bytes of the source that nothing had written
    std::optional<LaunchRecord> launch;
    bool text_waits = false;  // a kernel has printed, and the host has not waited since

    void serialize(auto& a) {
        a(kind, function, frames, error, sticky, misuse, to, from, blames_source, bytes, address, stream, launch,
          text_waits, event, value, may_be_pointer, unwritten, first_unwritten);
    }
};

// Warpbook's own limit. The program has been ended.
struct Refusal {
    std::string message, file;
    uint32_t line = 0;  // of `file`; without one, the frames say where
    std::vector<uint32_t> frames;

    void serialize(auto& a) { a(message, file, line, frames); }
};

// One party to a missing wait: a call that gave a stream work, or host code.
struct Party {
    std::string name;  // of the kernel or the function; empty for host code
    bool is_kernel = false;
    uint32_t stream = 0;
    bool blocking = true;  // its stream and the default stream wait for each other
    std::vector<uint32_t> frames;
    bool writes = false;

    void serialize(auto& a) { a(name, is_kernel, stream, blocking, frames, writes); }
};

// Two uses of the same bytes, of which one writes, and which nothing orders.
struct MissingWait {
    Party earlier, later;
    MemoryLocation place;
    bool staged = false;  // the earlier is a cudaMemcpy from ordinary memory, of which only the last part may be left

    void serialize(auto& a) { a(earlier, later, place, staged); }
};

// Host code reads managed memory that nothing has written.
struct UnwrittenRead {
    MemoryLocation place;
    uint64_t bytes = 0;  // that are unwritten, in all
    std::vector<uint32_t> frames;

    void serialize(auto& a) { a(place, bytes, frames); }
};

// Why a missing wait, or a use of unwritten memory, may have gone unnoticed.
enum class BlindSpot : uint8_t { PartlyWritten, SharedPage, HostFunction, SystemFence, HostThreads, LongQueue };

using JournalEntry = std::variant<ApiCall, LaunchProgress, Refusal, MissingWait, UnwrittenRead, BlindSpot>;

// Each entry follows its size in four bytes. In the place of a size, this announces the bytes of a platform::Crash,
// which a signal handler can write without allocating.
inline constexpr uint32_t kCrashMark = UINT32_MAX;

// A launch as it went into the engine, in the plan's folder.
struct SavedLaunch {
    uint32_t unit = 0;  // the source file, whose PTX is beside it
    std::string symbol;
    Launch launch;
    std::map<std::string, uint64_t> addresses;  // of the module's variables
    std::vector<std::string> pointed_to;

    void serialize(auto& a) { a(unit, symbol, launch, addresses, pointed_to); }
};

}  // namespace wb::journal
