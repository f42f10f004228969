// Turns one PTX function into operations. Each opcode has a short rule, in the file for its family, that composes
// scalar functions: `d.result(d.hot<add<int>>(d.arg(1), d.arg(2)))`.
//
// A rule must `take` every modifier that it understands. One left over refuses the instruction, so that nothing is ever
// run with a meaning that was not implemented.
#pragma once

#include <set>
#include <string_view>

#include "engine/cpu/decode/fusion.hpp"
#include "engine/cpu/decode/layout.hpp"
#include "engine/cpu/decode/linker.hpp"
#include "engine/cpu/decode/merging.hpp"
#include "engine/cpu/decode/uses.hpp"
#include "engine/cpu/warp.hpp"

namespace wb::cpu {

class Decoder;
using Rules = std::map<std::string_view, void (*)(Decoder&)>;
const Rules& integer_rules();
const Rules& bit_rules();
const Rules& float_rules();
const Rules& compare_rules();
const Rules& convert_rules();
const Rules& memory_rules();
const Rules& async_rules();
const Rules& control_rules();
const Rules& collective_rules();
const Rules& video_rules();
const Rules& texture_rules();
const Rules& grid_rules();

inline constexpr ptx::Type kU32{ptx::Kind::Unsigned, 4}, kU64{ptx::Kind::Unsigned, 8}, kS32{ptx::Kind::Signed, 4};
inline constexpr ptx::Type kF32{ptx::Kind::Float, 4}, kF64{ptx::Kind::Float, 8}, kPredicate{ptx::Kind::Predicate, 4};

template <class To, class From>
To convert(From value) {
    return static_cast<To>(value);  // NOLINT(bugprone-signed-char-misuse): extending the sign is the point
}

template <class R, class... A>
constexpr bool returns_wide(R (*)(A...)) {
    return sizeof(R) == 8;
}

class Decoder {
public:
    Decoder(Linker& owner, const Linker::Callee& callee);
    Function run();

    // The instruction in hand.
    const ptx::Instruction& instruction() const { return *instruction_; }
    const ptx::Operand& operand(size_t index) const;
    ptx::Type type(size_t index = 0) const;
    bool take(std::string_view modifier);
    // The position in `choices` of the one that is present, or -1.
    int take_one(std::initializer_list<std::string_view> choices);
    void ignore(std::initializer_list<std::string_view> modifiers);
    [[noreturn]] void refuse() const;

    // Values going in. A register of another width is converted.
    Slot read(const ptx::Operand& source, ptx::Type as);
    Slot arg(size_t index) { return read(operand(index), type()); }
    Slot arg(size_t index, ptx::Type as) { return read(operand(index), as); }
    Slot constant(uint32_t bits) { return linker.constant(bits, false); }
    Slot wide_constant(uint64_t bits) { return linker.constant(bits, true); }
    Slot note_read(Slot slot) { return origin_.reads.emplace_back(slot); }
    bool is_wide_register(const ptx::Operand& source) const;
    bool is_register(const ptx::Operand& source) const { return source_.registers.contains(source.key); }
    const ptx::Variable* variable(const ptx::Operand& source) const;
    Extent extent_of(const ptx::Operand& param) const;
    bool is_reassigned(const ptx::Operand& source) const;
    // A library's own swap loop takes its first guess through helpers that are not followed.
    bool is_expected_by_swap(const ptx::Operand& target) const {
        return expected_by_swaps_.contains(target.key) ||
               (source_.line == 0 && !source_.is_kernel && !expected_by_swaps_.empty());
    }

    // Values going out.
    Slot target_slot(const ptx::Operand& target);  // of a register, for an operation to write itself
    void write(const ptx::Operand& target, Slot value, ptx::Type as);
    void result(Slot value) { write(operand(0), value, type()); }
    void result(Slot value, ptx::Type as) { write(operand(0), value, as); }

    // Operations. `hot` ones get a copy for each instruction set.
    Slot temporary(bool wide);
    Slot carry();
    Slot kept_factor(const ptx::Instruction& product, size_t index);  // for the sums that it is fused into
    Op& emit(const Op& op);
    template <auto F, class... Slots>
    Slot cold(Slots... sources) {
        static_assert(sizeof...(sources) == arity(F));
        return emit_value(lanewise<F>, returns_wide(F), {0, sources...});
    }
    template <auto F, class... Slots>
    Slot hot(Slots... sources) {
        static_assert(sizeof...(sources) == arity(F));
        return emit_value(for_simd<lanewise<F, simd::kMayBeWider>>(linker.program.options.simd), returns_wide(F),
                          {0, sources...});
    }
    Slot emit_value(Handler handler, bool wide, std::array<Slot, 6> slots);
    Slot widen(Slot value, ptx::Type from);  // to 64 bits
    Slot narrow(Slot value) { return hot<convert<uint32_t, uint64_t>>(value); }
    Slot normalise(Slot value, ptx::Type as);  // fills 32 bits from 8 or 16

    // Control flow. After `end_block`, operations go into a fresh basic block.
    uint32_t new_block();
    uint32_t block_of(const ptx::Operand& label) const;
    void end_block(const Op& control, uint32_t next);
    const ptx::Function& source() const { return source_; }

    // Calls `body` with a zero of the instruction's integer type. Untyped bits count as unsigned.
    template <class Body>
    Slot with_integer(ptx::Type of, Body&& body) {
        const bool is_signed = of.kind == ptx::Kind::Signed;
        if (of.is_float() || of.bytes == 1) refuse();
        if (of.bytes == 2) return is_signed ? body(int16_t{}) : body(uint16_t{});
        if (of.bytes == 4) return is_signed ? body(int32_t{}) : body(uint32_t{});
        return is_signed ? body(int64_t{}) : body(uint64_t{});
    }
    // For operations whose low bits do not depend on sign or width.
    template <class Body>
    Slot with_word(Body&& body) {
        return type().bytes == 8 ? body(uint64_t{}) : body(uint32_t{});
    }

    Linker& linker;
    const Uses uses;
    const Fusions fusions;
    const MergedAccesses merged;

private:
    void count_uses();
    void clear_unassigned();
    void find_local_variables();
    void decode(const ptx::Instruction& next);
    Slot register_slot(const std::string& key, bool wide);
    Slot low_half(const std::string& key, Slot whole);
    Slot special(const std::string& name, bool wide);
    Slot symbol(const ptx::Operand& source, bool wide);

    const ptx::Function& source_;
    Function function_;
    std::map<std::string, Extent> extents_;  // of .local and .param variables
    std::map<std::string, Slot> slots_;
    std::map<std::string, int> assignments_;
    std::set<std::string> used_, expected_by_swaps_;
    std::set<std::string> narrowed_;  // the registers whose low half is at hand in this basic block
    std::array<std::vector<Slot>, 2> temporaries_;
    std::array<size_t, 2> temporaries_taken_{};
    std::vector<BasicBlock> blocks_;
    std::map<size_t, uint32_t> block_at_;  // by instruction index
    uint32_t current_ = 0;

    const ptx::Instruction* instruction_ = nullptr;
    std::vector<std::string> modifiers_left_;
    Origin origin_;
    std::optional<Slot> last_value_;  // the temporary that the latest operation made, if it can write elsewhere instead
};

}  // namespace wb::cpu
