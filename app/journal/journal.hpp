// What passes between Warpbook and the stand-in runtime inside a learner's program: a plan going in, and a journal of
// calls coming out. Both ends are of one build, and nothing here is kept after a run.
#pragma once

#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include "analysis/legality.hpp"
#include "platform/host_process.hpp"
#include "text/language.hpp"
#include "trace/limits.hpp"
#include "trace/serialize.hpp"

namespace wb::journal {

inline constexpr const char* kPlanVariable = "WARPBOOK_PLAN";
// The compiler sees each folder of the learner's through a link with this name and a number.
inline constexpr std::string_view kFolderLink = "warpbook-folder-";
inline constexpr uint64_t kDeviceBytes = uint64_t{8} << 30;
inline constexpr uint64_t kSteps = 5 * limits::kSteps;  // longer than for a kernel that is being typed

struct RunPlan {
    std::string folder;  // for saved launches
    bool checks = true;
    bool line_buffered = false;
    bool skips_kernels = false;                 // launches succeed, and do nothing
    uint64_t save_bytes = 0;                    // for the memory of launches, as it was before each
    uint32_t save_launch = 0;                   // one to keep whatever that leaves
    std::map<std::string, uint32_t> registers;  // for each kernel's symbol
    Language language;

    void serialize(auto& a) {
        a(folder, checks, line_buffered, skips_kernels, save_bytes, save_launch, registers, language.code,
          language.thousands, language.plural_rules, language.texts);
    }
};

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
};

// An allocation that a launch could reach.
struct ReachedBuffer {
    uint32_t allocation = 0;
    std::string name;
    Scalar type = Scalar::Int;
    uint32_t element = 0;  // the bytes that the kernel's parameter points to; 0 if unknown
    bool written = false;

    void serialize(auto& a) { a(allocation, name, type, element, written); }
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
    std::string file;  // as the compiler saw it; empty for a library's kernel
    Shape shape;
    uint32_t shared_bytes = 0;
    uint32_t counted_shared = 0;  // the part of it that counts against the usual limit
    analysis::KernelLimits limits;
    uint32_t registers = 0;
    std::vector<ReachedBuffer> buffers;
    std::vector<KernelFault> faults;
    bool ran = false, too_large_to_check = false, saved = false;
    bool shows_results = false;  // it printed, or changed a variable
    bool output_cut = false;

    void serialize(auto& a) {
        a(number, kernel, file, shape, shared_bytes, counted_shared, limits.static_shared_bytes, limits.max_threads,
          registers, buffers, faults, ran, too_large_to_check, saved, shows_results, output_cut);
    }
};

inline constexpr const char* kChevrons = "<<<>>>";  // in the place of a function's name

struct ApiCall {
    // The last three are no steps of the timeline, unless they fail.
    enum class Kind : uint8_t { Allocate, Free, Copy, Set, Launch, Wait, Reset, Timing, AskError, Other };

    Kind kind = Kind::Other;
    std::string function;
    std::vector<uint32_t> frames;
    std::string error;    // its name; empty for success
    bool sticky = false;  // the error is an earlier kernel's
    ApiMisuse misuse = ApiMisuse::None;
    MemoryLocation to, from;
    bool blames_source = false;  // the misuse is about `from`
    uint64_t bytes = 0, address = 0;
    uint32_t stream = 0;
    std::optional<LaunchRecord> launch;
    bool text_waits = false;  // a kernel has printed, and the host has not waited since

    void serialize(auto& a) {
        a(kind, function, frames, error, sticky, misuse, to, from, blames_source, bytes, address, stream, launch,
          text_waits);
    }
};

struct LaunchProgress {
    uint32_t launch = 0;
    std::string kernel;
    uint32_t finished = 0, blocks = 0;
    double seconds = 0;

    void serialize(auto& a) { a(launch, kernel, finished, blocks, seconds); }
};

// Warpbook's own limit. The program has been ended.
struct Refusal {
    std::string message, file;
    uint32_t line = 0;  // of `file`; without one, the frames say where
    std::vector<uint32_t> frames;

    void serialize(auto& a) { a(message, file, line, frames); }
};

using JournalEntry = std::variant<ApiCall, LaunchProgress, Refusal>;

// Each entry follows its size in four bytes. In the place of a size, these announce the bytes of a platform::Crash,
// which a signal handler can write without allocating.
inline constexpr uint32_t kCrashMark = UINT32_MAX, kEarlyAccessMark = UINT32_MAX - 1;

// A launch as it went into the engine, in the plan's folder.
struct SavedLaunch {
    uint32_t unit = 0;  // the source file, whose PTX is beside it
    std::string symbol;
    Launch launch;
    std::map<std::string, uint64_t> addresses;  // of the module's variables
    std::vector<std::string> pointed_to;

    void serialize(auto& a) { a(unit, symbol, launch, addresses, pointed_to); }
};

inline std::string saved_launch_file(uint32_t number) { return "launch-" + std::to_string(number); }
inline std::string unit_stem(uint32_t unit) { return "warpbook-unit-" + std::to_string(unit); }

}  // namespace wb::journal
