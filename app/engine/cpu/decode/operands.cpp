// The Decoder's other half: finding the slot behind each operand.
#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/decoder.hpp"
#include "engine/cpu/decode/flow.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

using Form = ptx::Operand::Form;

uint32_t negate(uint32_t predicate) { return predicate ^ 1; }

void frame_address(Warp& warp, const Op& op) {
    Lanes<uint64_t> addresses;
    addresses.fill(address::of_frame(warp.frame->depth, op.slot[1] != 0) + op.slot[2]);
    warp.out(op.slot[0], addresses);
}

// Clocks count steps, so that a loop which waits for time to pass ends. They say nothing of a GPU's speed.
void read_clock(Warp& warp, const Op& op) {
    if (warp.block.run.plan.parallel) warp.block.run.try_again_in_order();
    Lanes<uint64_t> now;
    now.fill(warp.block.worker.elapsed() + static_cast<uint64_t>(&op - warp.block.run.program.code.data()));
    warp.out(op.slot[0], now);
}

// op.slot[1] is the shift to the wanted half.
void read_grid_workspace(Warp& warp, const Op& op) {
    Lanes<uint32_t> half;
    half.fill(warp.block.run.launch.cooperative ? static_cast<uint32_t>(kGridWorkspace >> op.slot[1]) : 0);
    warp.out(op.slot[0], half);
}

uint64_t literal_bits(const ptx::Operand& literal, ptx::Type as) {
    if (as.kind == ptx::Kind::Predicate) return literal.bits != 0 ? 1 : 0;
    if (as == kF32 && literal.form == Form::Double)
        return to_bits(static_cast<float>(std::bit_cast<double>(literal.bits)));
    if (as == kF64 && literal.form == Form::Float)
        return to_bits(double{from_bits<float>(static_cast<uint32_t>(literal.bits))});
    return literal.bits;
}

}  // namespace

Slot Decoder::register_slot(const std::string& key, bool wide) {
    const auto [known, added] = slots_.try_emplace(key, make_slot(Bank::Frame, size_t{function_.rows} * kRowBytes));
    if (added) function_.rows += wide ? 2 : 1;
    return known->second;
}

Slot Decoder::temporary(bool wide) {
    std::vector<Slot>& pool = temporaries_[wide ? 1 : 0];
    size_t& taken = temporaries_taken_[wide ? 1 : 0];
    if (taken == pool.size()) pool.push_back(register_slot(fmt::format(" {} {}", wide, taken), wide));
    return pool[taken++];
}

Slot Decoder::carry() { return register_slot(" carry", false); }

Slot Decoder::kept_factor(const ptx::Instruction& product, size_t index) {
    return register_slot(fmt::format(" factor {} {}", index, product.operands[0].key), product.has("f64"));
}

bool Decoder::is_wide_register(const ptx::Operand& source) const {
    return is_register(source) && source_.registers.at(source.key).bytes == 8;
}

bool Decoder::is_reassigned(const ptx::Operand& source) const {
    const auto found = assignments_.find(source.key);
    return found != assignments_.end() && found->second > 1;
}

const ptx::Variable* Decoder::variable(const ptx::Operand& source) const {
    for (const auto* list : {&source_.variables, &source_.parameters, &source_.results})
        if (const auto found = std::ranges::find(*list, source.key, &ptx::Variable::key); found != list->end())
            return &*found;
    return nullptr;
}

Extent Decoder::extent_of(const ptx::Operand& param) const {
    const auto found = extents_.find(param.key);
    if (found == extents_.end()) refuse();
    return found->second;
}

Slot Decoder::widen(Slot value, ptx::Type from) {
    if (from.bytes == 8) return value;
    value = normalise(value, from);
    return from.kind == ptx::Kind::Signed ? hot<convert<int64_t, int32_t>>(value)
                                          : hot<convert<uint64_t, uint32_t>>(value);
}

Slot Decoder::normalise(Slot value, ptx::Type as) {
    const bool is_signed = as.kind == ptx::Kind::Signed;
    if (as.bytes == 1)
        return is_signed ? cold<convert<int32_t, int8_t>>(value) : cold<convert<uint32_t, uint8_t>>(value);
    if (as.bytes == 2)
        return is_signed ? cold<convert<int32_t, int16_t>>(value) : cold<convert<uint32_t, uint16_t>>(value);
    return value;
}

Slot Decoder::read(const ptx::Operand& source, ptx::Type as) {
    const bool wide = as.bytes == 8;
    if (source.form == Form::List || source.form == Form::Pair) refuse();
    if (!is_register(source)) {
        // An address's offset is left to the memory operation.
        uint64_t bits = source.form == Form::Address ? 0 : literal_bits(source, as);
        if (const auto& starts = function_.local_starts; !starts.empty() && takes_local_address(*instruction_))
            bits += address::to_local_variable(static_cast<uint64_t>(std::ranges::find(starts, bits) - starts.begin()));
        const bool is_special = source.name.starts_with('%') || source.name == "WARP_SZ";
        return note_read(source.name.empty() ? linker.constant(bits, wide)
                         : is_special        ? special(source.name, wide)
                                             : symbol(source, wide));
    }
    const ptx::Type held = source_.registers.at(source.key);
    // A register that nothing assigns would otherwise show what the previous block left in it.
    const Slot slot = assignments_.contains(source.key) ? register_slot(source.key, held.bytes == 8)
                                                        : linker.constant(0, held.bytes == 8);
    note_read(slot);
    if (source.negated) return hot<negate>(slot);
    if (wide == (held.bytes == 8)) return slot;
    return wide ? widen(slot, held) : source.form == Form::Address ? low_half(source.key, slot) : narrow(slot);
}

// An unrolled loop makes many accesses to shared memory through one 64-bit register.
Slot Decoder::low_half(const std::string& key, Slot whole) {
    if (linker.program.options.stepping) return narrow(whole);
    const Slot low = register_slot(" low " + key, false);
    if (narrowed_.insert(key).second)
        emit({.run = for_simd<lanewise<convert<uint32_t, uint64_t>>>(linker.program.options.simd),
              .slot = {low, whole}});
    return low;
}

Slot Decoder::special(const std::string& name, bool wide) {
    static const std::map<std::string_view, Slot> triples = {
        {"%tid", make_slot(Bank::Warp, size_t{kThreadIdxRow} * kRowBytes)},
        {"%ctaid", make_slot(Bank::Block, size_t{kBlockIdxRow} * kRowBytes)},
        {"%ntid", make_slot(Bank::Block, size_t{kBlockDimRow} * kRowBytes)},
        {"%nctaid", make_slot(Bank::Block, size_t{kGridDimRow} * kRowBytes)}};
    static const std::map<std::string_view, uint32_t (*)(uint32_t)> by_lane = {
        {"%laneid", [](uint32_t lane) { return lane; }},
        {"%lanemask_eq", [](uint32_t lane) { return 1U << lane; }},
        {"%lanemask_lt", [](uint32_t lane) { return (1U << lane) - 1; }},
        {"%lanemask_le", [](uint32_t lane) { return (2U << lane) - 1; }},
        {"%lanemask_ge", [](uint32_t lane) { return ~((1U << lane) - 1); }},
        {"%lanemask_gt", [](uint32_t lane) { return ~((2U << lane) - 1); }}};
    // The CPU engine is one multiprocessor.
    static const std::map<std::string_view, uint32_t> fixed = {
        {"WARP_SZ", kWarpSize}, {"%smid", 0}, {"%nsmid", 1}, {"%nwarpid", 32}};

    if (name == "%clock" || name == "%clock64" || name == "%globaltimer") {
        const Slot now = emit_value(read_clock, true, {});
        return wide ? now : narrow(now);
    }
    const auto triple = triples.find(std::string_view(name).substr(0, name.size() - 2));
    linker.reads_grid_workspace |= name.starts_with("%envreg");
    Slot slot = 0;
    if (triple != triples.end() && name.back() >= 'x' && name.back() <= 'z')
        slot = triple->second + static_cast<uint32_t>(name.back() - 'x') * kRowBytes;
    else if (by_lane.contains(name))
        slot = linker.lane_constant(by_lane.at(name));
    else if (fixed.contains(name))
        slot = constant(fixed.at(name));
    else if (name == "%warpid")
        slot = make_slot(Bank::Warp, size_t{kWarpIdRow} * kRowBytes);
    else if (name == "%dynamic_smem_size")
        slot = make_slot(Bank::Block, size_t{kDynamicSharedRow} * kRowBytes);
    else if (name == "%reserved_smem_offset_1")
        slot = linker.constant(linker.address_of_reserved_shared(origin_.line), false);
    else if (name == "%envreg1" || name == "%envreg2")
        slot = emit_value(read_grid_workspace, false, {0, name == "%envreg1" ? 32U : 0U});
    else if (name.starts_with("%envreg"))
        slot = constant(0);
    else
        throw Unsupported(tr("Warpbook cannot run code that reads the special register {}.", name), origin_.line);
    return wide ? widen(slot, kU32) : slot;
}

Slot Decoder::symbol(const ptx::Operand& source, bool wide) {
    const uint64_t offset = source.form == Form::Address ? 0 : source.bits;
    const ptx::Variable* own = variable(source);
    if (own == nullptr) return linker.constant(linker.address_of(source.name, origin_.line) + offset, wide);
    if (!extents_.contains(own->key)) return linker.constant(linker.address_of(*own, origin_.line) + offset, wide);
    if (!wide) refuse();
    const uint32_t at = extents_.at(own->key).offset + static_cast<uint32_t>(offset);
    const bool params = own->space == ptx::StateSpace::Param;
    if (!source_.is_kernel) return emit_value(frame_address, true, {0, params ? 1U : 0U, at});
    const bool is_argument =
        std::ranges::find(source_.parameters, own->key, &ptx::Variable::key) != source_.parameters.end();
    return wide_constant((is_argument ? address::of_region(address::kParameterRegion) : address::of_frame(0, params)) +
                         at);
}

Slot Decoder::target_slot(const ptx::Operand& target) {
    narrowed_.erase(target.key);
    return origin_.writes.emplace_back(register_slot(target.key, is_wide_register(target)));
}

void Decoder::write(const ptx::Operand& target, Slot value, ptx::Type as) {
    if (target.name == "_") return;
    if (!is_register(target)) refuse();
    narrowed_.erase(target.key);
    const bool wide = is_wide_register(target);
    if (wide != (as.bytes == 8)) value = wide ? widen(value, as) : narrow(value);

    // A register that only ever holds a parameter, an index or a constant needs no copy of it.
    if (bank_of(value) != Bank::Frame && assignments_[target.key] == 1 && !linker.program.options.stepping &&
        slots_.try_emplace(target.key, value).second)
        return;
    const Slot slot = target_slot(target);
    if (last_value_ != value) wide ? hot<convert<uint64_t, uint64_t>>(value) : hot<convert<uint32_t, uint32_t>>(value);
    blocks_[current_].ops.back().slot[0] = slot;
    last_value_.reset();
}

}  // namespace wb::cpu
