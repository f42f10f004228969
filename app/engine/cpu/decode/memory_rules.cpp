// Loads, stores, atomics, fences and address conversions.
// Addresses in every state space but .shared are generic ones already (see address.hpp).
#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/accesses.hpp"
#include "engine/cpu/decode/floats.hpp"
#include "engine/cpu/shortcuts.hpp"

namespace wb::cpu {
namespace {

Space space_of(const Attempt& run, uint64_t at) {
    const uint64_t window = address::window_of(at);
    if (window - address::kRegions < run.regions.size()) return run.regions[window - address::kRegions].space;
    if (window == address::kShared) return Space::Shared;
    return window >= address::kFrames && at < address::kHeapBase ? Space::Local : Space::Global;
}

void test_space(Warp& warp, const Op& op) {
    Lanes<uint32_t> inside{};
    for_lanes(warp.active, [&](unsigned lane) {
        inside[lane] =
            to_bits(space_of(warp.block.run, warp.in<uint64_t>(op.slot[1])[lane]) == static_cast<Space>(op.slot[2]));
    });
    warp.out(op.slot[0], inside);
}

Slot lies_in(Decoder& d, Slot at, Space space) {
    return d.emit_value(test_space, false, {0, at, static_cast<Slot>(space)});
}

// Returns whether the access is strong.
bool take_ordering(Decoder& d) {
    const int ordering = d.take_one({"release", "acq_rel", "acquire", "relaxed", "volatile"});
    if (ordering == 0 || ordering == 1) emit_fence(d, !d.instruction().has("cta"));
    if (ordering == 0 && d.instruction().spelling() == "atom.add.release.gpu.u32")
        d.linker.device_release_line = d.linker.line_or_caller(d.instruction().line);
    // cuda::atomic's relaxed accesses are never data races, fence or no fence.
    if (ordering == 2 || ordering == 3) d.linker.program.has_fence = true;
    return ordering >= 0;
}

std::vector<ptx::Operand> elements_of(Decoder& d, size_t index) {
    const ptx::Operand& operand = d.operand(index);
    std::vector<ptx::Operand> elements =
        operand.form == ptx::Operand::Form::List ? operand.items : std::vector{operand};
    if (elements.size() != d.instruction().vector_length() || elements.size() * d.type().bytes > 32) d.refuse();
    return elements;
}

// From sm_100 on a vector may have 32 bytes. It is moved in two parts.
void for_parts(Decoder& d, const std::vector<ptx::Operand>& elements, auto body) {
    const size_t most = std::min(16 / d.type().bytes, 4);
    if (elements.size() <= most) return body(elements, 0);
    if (d.type().bytes < 4) d.refuse();
    const auto middle = elements.begin() + static_cast<ptrdiff_t>(most);
    body({elements.begin(), middle}, 0);
    body({middle, elements.end()}, 16);
}

// A kernel's parameters are the same for every thread, so they are spread over slots once.
bool load_uniform(Decoder& d, const std::vector<ptx::Operand>& targets) {
    const ptx::Operand& at = d.operand(1);
    const auto& parameters = d.source().parameters;
    if (!d.source().is_kernel || std::ranges::find(parameters, at.key, &ptx::Variable::key) == parameters.end())
        return false;
    const Extent extent = d.extent_of(at);
    if (at.bits > extent.bytes || at.bits + targets.size() * d.type().bytes > extent.bytes) return false;
    auto offset = static_cast<uint32_t>(extent.offset + at.bits);
    for (const ptx::Operand& target : targets) {
        d.write(target, d.note_read(d.linker.uniform(offset, d.type())), d.type());
        offset += d.type().bytes;
    }
    return true;
}

// The optimiser widens three loads to four, and loads a variable before it knows that `?:` will choose it.
uint16_t unwanted_bytes(Decoder& d, const std::vector<ptx::Operand>& targets) {
    const uint32_t size = d.type().bytes;
    const bool by_name = !d.is_register(d.operand(1));
    uint32_t bytes = 0;
    for (size_t i = 0; i < targets.size(); ++i)
        if (!d.uses.is_used(targets[i]) || (by_name && d.uses.is_only_selected(targets[i])))
            bytes |= ((1U << size) - 1) << i * size;
    return static_cast<uint16_t>(bytes);
}

uint16_t needed_parts(Decoder& d, const std::vector<ptx::Operand>& targets) {
    uint32_t bytes = 0;
    for (size_t i = 0; i < targets.size(); ++i)
        if (targets.size() > 1 && d.uses.is_operand(targets[i])) bytes |= 1U << i * d.type().bytes;
    return static_cast<uint16_t>(bytes);
}

Site load_site(Decoder& d, const std::vector<ptx::Operand>& targets, bool strong) {
    const ptx::Instruction& in = d.instruction();
    // The first guess of an atomicCAS loop may be stale: the swap finds that out.
    return {.access = Access::Read,
            .strong = strong || d.is_expected_by_swap(targets[0]),
            .polls = strong,
            .consumed = !in.in_header && in.line != 0 && d.uses.is_computed_with(targets[0]),
            .unwanted = strong || d.linker.program.options.stepping ? uint16_t{0} : unwanted_bytes(d, targets),
            .needed = in.in_header ? uint16_t{0} : needed_parts(d, targets),
            .padding = static_cast<uint16_t>(d.uses.copy_span(in)),
            .keeps_bits = d.uses.sets_bit_field(in)};
}

void choose_handlers(Decoder& d, Op& op, Access kind, Pointer pointer) {
    Program& program = d.linker.program;
    op.run = access_handler(kind, program.options.simd, pointer, d.type().bytes, op.aux);
    const Handler shortcut = shortcut_handler(kind, program.options.simd, pointer, d.type().bytes, op.aux);
    if (!program.options.shortcuts || shortcut == nullptr || d.instruction().has("local") || d.instruction().has("param")) return;
    op.finish = std::exchange(op.run, shortcut);
    op.target = program.shortcuts++;
    op.other = static_cast<uint32_t>(pointer);
}

void emit_load(Decoder& d, const std::vector<ptx::Operand>& targets, int offset, Pointer pointer, bool strong) {
    const ptx::Type type = d.type();
    Op op = access_op(d, d.operand(1), pointer, load_site(d, targets, strong));
    op.offset += offset;
    op.aux = static_cast<uint32_t>(targets.size());
    choose_handlers(d, op, Access::Read, pointer);
    const auto lands_directly = [&](size_t i) {
        return type.bytes >= 4 && d.is_register(targets[i]) && d.is_wide_register(targets[i]) == (type.bytes == 8);
    };
    for (size_t i = 0; i < targets.size(); ++i)
        op.slot[i + 1] = lands_directly(i) ? d.target_slot(targets[i]) : d.temporary(type.bytes == 8);
    d.emit(op);
    for (size_t i = 0; i < targets.size(); ++i)
        if (!lands_directly(i))
            d.write(targets[i], type.kind == ptx::Kind::Signed ? d.normalise(op.slot[i + 1], type) : op.slot[i + 1],
                    type);
}

void load_rule(Decoder& d) {
    const Pointer pointer = take_space(d);
    const bool strong = take_ordering(d);
    const std::vector<ptx::Operand> targets = elements_of(d, 0);
    if (load_uniform(d, targets)) return;
    const bool replaces_address = std::ranges::count(targets, d.operand(1).key, &ptx::Operand::key) != 0;
    for_parts(d, targets, [&](const std::vector<ptx::Operand>& part, int offset) {
        if (offset != 0 && replaces_address) d.refuse();
        emit_load(d, part, offset, pointer, strong);
    });
}

// The store before an early return and the kernel's last store become one, with a value from either branch. A store
// after an if looks just the same, so only the source can tell them apart.
bool may_be_merged(Decoder& d, const ptx::Operand& value) {
    const ptx::Instruction& in = d.instruction();
    const bool is_last = &in != &d.source().body.back() && std::next(&in)->opcode == "ret";
    if (!is_last || d.linker.program.options.stepping || !d.is_reassigned(value)) return false;
    const auto& returns = d.linker.program.module->return_lines;
    const uint32_t last_line = std::ranges::max(d.source().body, {}, &ptx::Instruction::line).line;
    return !returns ||
           std::ranges::any_of(*returns, [&](uint32_t line) { return line >= d.source().line && line <= last_line; });
}

void store_rule(Decoder& d) {
    const Pointer pointer = take_space(d);
    const bool strong = take_ordering(d);
    for_parts(d, elements_of(d, 1), [&](const std::vector<ptx::Operand>& values, int offset) {
        Op op = access_op(d, d.operand(0), pointer,
                          {.access = Access::Write,
                           .strong = strong,
                           .only_volatile = d.instruction().has("volatile"),
                           .merged = may_be_merged(d, values[0]),
                           .in_header = d.instruction().in_header});
        op.offset += offset;
        op.aux = static_cast<uint32_t>(values.size());
        choose_handlers(d, op, Access::Write, pointer);
        for (size_t i = 0; i < values.size(); ++i) op.slot[i + 1] = d.read(values[i], d.type());
        d.emit(op);
    });
}

// In global memory alone, single precision has no subnormal numbers.
uint64_t add_floats(uint64_t old, uint64_t b, uint64_t in_global) {
    const auto seen = [&](float value) { return in_global != 0 ? flush(value) : value; };
    return to_bits(canonical(seen(seen(from_bits<float>(old)) + seen(from_bits<float>(b)))));
}

uint64_t add_doubles(uint64_t old, uint64_t b, uint64_t /*c*/) {
    return to_bits(from_bits<double>(old) + from_bits<double>(b));
}

template <double (*Unpack)(uint16_t), uint16_t (*Pack)(double)>
uint64_t add_halves(uint64_t old, uint64_t b, uint64_t /*c*/) {
    const auto half = [&](int shift) {
        return uint64_t{Pack(Unpack(static_cast<uint16_t>(old >> shift)) + Unpack(static_cast<uint16_t>(b >> shift)))}
               << shift;
    };
    return half(0) | half(16);
}

template <class T, bool Largest>
uint64_t keep_extreme(uint64_t old, uint64_t b, uint64_t /*c*/) {
    return (static_cast<T>(old) < static_cast<T>(b)) == Largest ? b : old;
}

template <bool Largest>
Handler extreme_handler(ptx::Type type) {
    if (type.kind != ptx::Kind::Signed) return atomic<keep_extreme<uint64_t, Largest>>;
    return type.bytes == 8 ? atomic<keep_extreme<int64_t, Largest>> : atomic<keep_extreme<int32_t, Largest>>;
}

Handler atomic_handler(Decoder& d) {
    using U = uint64_t;
    const ptx::Type type = d.type();
    if (type.is_float()) {
        d.ignore({"noftz"});
        if (!d.take("add")) d.refuse();
        if (type.is_bfloat()) return atomic<add_halves<bfloat_to_double, double_to_bfloat>>;
        return type == kF32   ? atomic<add_floats>
               : type == kF64 ? atomic<add_doubles>
                              : atomic<add_halves<half_to_double, double_to_half>>;
    }
    if (d.take("add")) return atomic<(+[](U old, U b, U) { return old + b; })>;
    if (d.take("and")) return atomic<(+[](U old, U b, U) { return old & b; })>;
    if (d.take("or")) return atomic<(+[](U old, U b, U) { return old | b; })>;
    if (d.take("xor")) return atomic<(+[](U old, U b, U) { return old ^ b; })>;
    if (d.take("exch")) return atomic<(+[](U, U b, U) { return b; })>;
    if (d.take("cas")) return atomic<(+[](U old, U b, U c) { return old == b ? c : old; })>;
    if (d.take("inc")) return atomic<(+[](U old, U b, U) { return old >= b ? 0 : old + 1; })>;
    if (d.take("dec")) return atomic<(+[](U old, U b, U) { return old == 0 || old > b ? b : old - 1; })>;
    if (d.take("min")) return extreme_handler<false>(type);
    if (d.take("max")) return extreme_handler<true>(type);
    d.refuse();
}

// Each element of a vector is an atomic of its own.
void atomic_rule(Decoder& d) {
    const bool returns = d.instruction().opcode == "atom";
    const size_t first = returns ? 1 : 0;
    const Pointer pointer = take_space(d);
    take_ordering(d);
    const std::vector<ptx::Operand> values = elements_of(d, first + 1);
    const std::vector<ptx::Operand> targets = returns ? elements_of(d, 0) : std::vector<ptx::Operand>{};
    const bool used = std::ranges::any_of(targets, [&](const ptx::Operand& each) { return d.uses.is_used(each); });
    Op op = atomic_op(
        d, d.operand(first), pointer,
        {.access = Access::Atomic, .strong = true, .polls = used, .consumed = used || !d.instruction().has("exch")});
    op.run = atomic_handler(d);
    op.aux = d.type().bytes;
    std::vector<Slot> found;
    for (const ptx::Operand& value : values) {
        op.slot[1] = found.emplace_back(d.temporary(true));
        op.slot[2] = d.widen(d.read(value, d.type()), d.type());
        op.slot[3] = d.instruction().has("cas") ? d.widen(d.arg(first + 2), d.type()) : op.slot[2];
        if (d.type() == kF32) op.slot[3] = d.widen(lies_in(d, op.slot[0], Space::Global), kU32);
        d.emit(op);
        op.offset += op.aux;
    }
    for (size_t i = 0; i < targets.size(); ++i) d.write(targets[i], found[i], kU64);
}

void cvta_rule(Decoder& d) {
    const bool from_generic = d.take("to");
    if (d.type().bytes != 8) d.refuse();
    if (take_space(d) == Pointer::Generic) return d.result(d.arg(1));
    const Slot low = d.arg(1, kU32);
    d.result(from_generic ? d.widen(low, kU32) : d.cold<shared_to_generic>(low, d.constant(0)));
}

void space_test_rule(Decoder& d) {
    // Each block is a cluster of its own.
    const bool shared = d.take_one({"shared::cta", "shared::cluster"}) >= 0;
    const int space = d.take_one({"global", "shared", "local", "const"});  // in the order of Space
    d.result(lies_in(d, d.arg(1, kU64), shared ? Space::Shared : static_cast<Space>(space)), kPredicate);
}

void fence_rule(Decoder& d) {
    d.ignore({"sc", "acq_rel", "acquire", "release", "cta", "gl", "gpu", "sys"});
    emit_fence(d, !d.instruction().has("cta"));
}

void prefetch_rule(Decoder& d) { d.ignore({"global", "local", "L1", "L2", "L2::evict_last", "L2::evict_normal"}); }

// A policy is only ever a hint to the cache.
void policy_rule(Decoder& d) {
    d.ignore({"fractional", "range", "cvt", "global", "L2", "L2::evict_first", "L2::evict_last", "L2::evict_normal",
              "L2::evict_unchanged"});
    d.result(d.wide_constant(0));
}

}  // namespace

const Rules& memory_rules() {
    static const Rules rules = {{"ld", load_rule},
                                {"ldu", load_rule},
                                {"st", store_rule},
                                {"atom", atomic_rule},
                                {"red", atomic_rule},
                                {"cvta", cvta_rule},
                                {"isspacep", space_test_rule},
                                {"membar", fence_rule},
                                {"fence", fence_rule},
                                {"prefetch", prefetch_rule},
                                {"prefetchu", prefetch_rule},
                                {"applypriority", prefetch_rule},
                                {"createpolicy", policy_rule}};
    return rules;
}

}  // namespace wb::cpu
