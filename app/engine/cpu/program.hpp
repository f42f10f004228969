// A kernel decoded for the CPU engine: a flat array of operations, each of which works on all 32 lanes at once.
//
// Code is laid out so that a lower position always runs first (see decode/layout.hpp). Every basic block ends in an
// explicit control operation, and only a Loop operation goes backwards.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "ptx/module.hpp"
#include "trace/limits.hpp"
#include "trace/trace.hpp"

namespace wb::cpu {

// Names 32 values of 32 or 64 bits: a bank in the top two bits, and a byte offset into it.
// Narrower values and predicates (0 or 1) are held in 32 bits.
using Slot = uint32_t;
enum class Bank : uint8_t { Frame, Constant, Warp, Block };
inline constexpr unsigned kBankShift = 30;
inline constexpr uint32_t kRowBytes = kWarpSize * 4;

constexpr Slot make_slot(Bank bank, size_t offset) {
    return static_cast<uint32_t>(bank) << kBankShift | static_cast<uint32_t>(offset);
}
constexpr Bank bank_of(Slot slot) { return static_cast<Bank>(slot >> kBankShift); }
constexpr uint32_t offset_of(Slot slot) { return slot & ((1U << kBankShift) - 1); }

// Storage for 32 narrow values; two in a row hold 32 wide ones.
struct alignas(64) Row {
    std::array<std::byte, kRowBytes> bytes{};
};

// Rows of the Warp bank, and the first rows of the Block bank. Kernel parameters follow the latter.
enum WarpRow : uint8_t { kThreadIdxRow = 0, kWarpIdRow = 3, kWarpRows };
enum BlockRow : uint8_t { kBlockIdxRow = 0, kBlockDimRow = 3, kGridDimRow = 6, kDynamicSharedRow = 9, kBlockRows };

class Warp;
struct Op;
using Handler = void (*)(Warp&, const Op&);

enum class Control : uint8_t { None, Jump, Loop, Branch, Call, Return, Exit, Barrier, Collective };
enum class BarrierKind : uint8_t { Plain, Count, All, Any };

struct Op {
    Handler run = nullptr;     // null for control operations
    Handler finish = nullptr;  // a Collective's work, once its lanes have met; or the usual way of a shortcut
    int64_t offset = 0;        // added to an address
    // The result comes first. For memory: the address, then the values. For a Collective: result, members, values.
    std::array<Slot, 6> slot{};
    uint32_t aux = 0;  // particular to the handler
    // Where lanes go, and where a Branch sends those whose predicate is 0. For a shortcut: its number, and its Pointer.
    uint32_t target = 0, other = 0;
    uint16_t site = 0;
    Control control = Control::None;
};

// The requests that the assembler makes of a shared load or store, where they are not the one that is written.
struct MachineAccess {
    uint8_t requests = 1;  // 0 if an earlier access does its work
    uint8_t bytes = 0;     // of each; 0 as written
    int8_t shift = 0;      // from the address as written

    bool operator==(const MachineAccess&) const = default;
};

// A kind of memory access on a source line.
struct Site {
    uint32_t line = 0;
    Access access = Access::Read;
    bool strong = false;         // atomic or volatile: two strong accesses do not race
    bool only_volatile = false;  // a store that is strong for that reason alone
    bool polls = false;          // a loop around it may be waiting for another thread
    bool consumed = false;       // the value found is computed with, rather than only copied or replaced
    bool merged = false;         // the optimiser may have made one store of several, from branches that never meet
    bool in_header = false;      // a store by library code
    uint16_t unwanted = 0;       // a bit for each byte that the optimiser loads but the source may not read
    uint16_t needed = 0;         // a bit for the first byte of each part of a vector that goes into a calculation
    uint16_t padding = 0;        // it copies part of a struct, and may be padding if anything this near was written
    bool keeps_bits = false;     // it loads a word only to set a bit field in it
    MachineAccess machine;       // for counting alone

    bool looks_at_value() const { return access == Access::Read ? !keeps_bits : consumed; }
    bool is_unwanted(uint32_t size) const { return unwanted == (1U << size) - 1; }
    bool operator==(const Site&) const = default;
};

// Where an operation came from. The last operation of each instruction also lists the instruction's operands.
struct Origin {
    uint32_t line = 0;
    const ptx::Instruction* instruction = nullptr;
    std::vector<Slot> reads, writes;
    const ptx::Instruction* part_of = nullptr;  // for each of its operations, and not only the last
};

struct Extent {
    uint32_t offset = 0, bytes = 0;
};

// A function has two areas of per-lane memory: its .local variables, and the .param variables of itself and its calls.
struct Function {
    const ptx::Function* source = nullptr;
    uint32_t entry = 0;
    uint32_t rows = 0;
    uint32_t local_bytes = 0, param_bytes = 0;
    std::vector<Extent> parameters, results;
    std::vector<uint32_t> local_starts;  // of the variables whose address is taken, rising; only when stepping

    uint64_t stack_bytes() const { return uint64_t{rows} * kRowBytes / kWarpSize + local_bytes + param_bytes; }
};

struct CallSite {
    std::vector<Extent> arguments, results;
};

// A piece of a kernel parameter, spread over a slot at launch.
struct Uniform {
    Slot slot = 0;
    uint32_t offset = 0;
    ptx::Type type;
};

struct GlobalVariable {
    const ptx::Variable* declared = nullptr;
    Bytes initial;
};

struct SharedVariable {
    std::string name;
    uint32_t offset = 0;  // in the block's shared memory, which decides its banks
    uint32_t bytes = 0;
    bool dynamic = false;
    uint32_t align = 1;
    bool zeroed = false;  // by the driver, so it may be read before it is written
};

enum class Simd : uint8_t { Sse2, Avx2, Avx512 };
Simd best_simd();

struct DecodeOptions {
    bool stepping = false;  // keep one operation for every instruction, so that no source line is skipped
    Simd simd = best_simd();
    bool shortcuts = false;  // for launches that run in place, with no observer: see shortcuts.hpp
};

struct Program {
    std::shared_ptr<const ptx::Module> module;
    const ptx::Function* kernel = nullptr;
    DecodeOptions options;

    std::vector<Op> code;
    std::vector<Origin> origins;      // one for each operation
    std::vector<Function> functions;  // the kernel first
    std::vector<CallSite> calls;
    std::vector<Site> sites;
    std::vector<Row> constants;
    std::vector<Extent> parameters;
    std::vector<Uniform> uniforms;
    uint32_t block_rows = kBlockRows;
    std::vector<GlobalVariable> globals;
    std::vector<SharedVariable> shared;
    uint32_t static_shared_bytes = 0;
    uint32_t shortcuts = 0;
    uint32_t prologue = 0;  // with shortcuts: the kernel's first operations, for as long as they only work out indices
    uint32_t heap_region = 0;  // 0 if the kernel never calls malloc or free
    bool has_barrier = false, has_fence = false, reads_textures = false;
};

// Decodes `kernel` and all that it can call. Throws Unsupported, naming the instruction and its line.
Program decode(std::shared_ptr<const ptx::Module> module, const std::string& kernel, DecodeOptions options = {});

}  // namespace wb::cpu
