// The walk over a function's instructions, and the building of its basic blocks.
#include "engine/cpu/decode/decoder.hpp"

#include "engine/cpu/address.hpp"
#include "engine/cpu/decode/flow.hpp"
#include "text/text.hpp"

namespace wb::cpu {
namespace {

void (*rule_for(const ptx::Instruction& instruction))(Decoder&) {
    const std::vector<ptx::Type> types = instruction.types();
    const bool is_float = !types.empty() && types.front().is_float();
    if (instruction.has("gpu") && grid_rules().contains(instruction.spelling()))
        return grid_rules().at(instruction.spelling());
    for (const Rules* family :
         {is_float ? &float_rules() : &integer_rules(), &bit_rules(), &compare_rules(), &convert_rules(),
          &memory_rules(), &async_rules(), &control_rules(), &collective_rules(), &video_rules(), &texture_rules()})
        if (const auto found = family->find(instruction.opcode); found != family->end()) return found->second;
    return nullptr;
}

void for_names(const ptx::Operand& operand, auto&& body) {
    if (!operand.name.empty()) body(operand.key);
    for (const ptx::Operand& item : operand.items) for_names(item, body);
}

}  // namespace

Decoder::Decoder(Linker& owner, const Linker::Callee& callee)
    : linker(owner),
      uses(*callee.source, callee.result_wanted),
      fusions(*owner.program.module, *callee.source, uses),
      merged(*owner.program.module, *callee.source, uses),
      source_(*callee.source) {}

Function Decoder::run() {
    function_.source = &source_;
    const auto lay = [&](const ptx::Variable& v) {
        return extents_[v.key] = allocate(
                   v.space == ptx::StateSpace::Local ? function_.local_bytes : function_.param_bytes, v, source_.line);
    };
    for (size_t i = 0; i < source_.parameters.size(); ++i) {
        if (source_.is_kernel)
            extents_[source_.parameters[i].key] = linker.program.parameters[i];
        else
            function_.parameters.push_back(lay(source_.parameters[i]));
    }
    for (const ptx::Variable& v : source_.results) function_.results.push_back(lay(v));
    for (const ptx::Variable& v : source_.variables)
        if (v.space == ptx::StateSpace::Local || v.space == ptx::StateSpace::Param) lay(v);
    count_uses();
    if (linker.program.options.stepping) find_local_variables();
    expected_by_swaps_ = expected_by_swaps(source_);

    current_ = new_block();
    clear_unassigned();
    std::set<size_t> targets;
    for (const auto& [label, at] : source_.labels)
        if (used_.contains(label)) targets.insert(at);
    for (const size_t at : targets) block_at_[at] = new_block();
    for (size_t i = 0; i <= source_.body.size(); ++i) {
        if (const auto next = block_at_.find(i); next != block_at_.end())
            end_block({.target = next->second, .control = Control::Jump}, next->second);
        if (i < source_.body.size()) decode(source_.body[i]);
    }
    emit({.control = Control::Return});
    function_.entry = static_cast<uint32_t>(linker.program.code.size());
    lay_out(std::move(blocks_), linker.program);
    return function_;
}

void Decoder::count_uses() {
    const auto use = [&](const std::string& key) { used_.insert(key); };
    for (const auto& [name, labels] : source_.jump_tables)
        for (const ptx::Operand& label : labels) for_names(label, use);
    for (const ptx::Instruction& each : source_.body)
        for (size_t i = 0; i < each.operands.size(); ++i)
            for_names(each.operands[i], [&](const std::string& key) {
                const bool is_address = each.operands[i].form == ptx::Operand::Form::Address;
                if (i == 0 && !is_address && each.opcode != "bra") {
                    assignments_[key] += each.guard ? 2 : 1;
                    return;
                }
                use(key);
            });
}

// A variable is taken to reach as far as the next, so its bounds are never too tight.
void Decoder::find_local_variables() {
    std::set<uint64_t> starts;
    for (const ptx::Instruction& each : source_.body)
        if (takes_local_address(each)) starts.insert(each.operands[2].bits);
    const bool one_array = std::ranges::count(source_.variables, ptx::StateSpace::Local, &ptx::Variable::space) == 1;
    if (!one_array || starts.size() > address::kMaxLocalVariables ||
        starts.lower_bound(function_.local_bytes) != starts.end())
        return;
    for (const uint64_t start : starts) function_.local_starts.push_back(static_cast<uint32_t>(start));
}

// A variable that was never set would otherwise show what an earlier block left, and that depends on the cores.
void Decoder::clear_unassigned() {
    origin_ = {.line = source_.line};
    for (const std::string& key : read_before_assigned(source_)) {
        const auto declared = source_.registers.find(key);
        if (declared == source_.registers.end() || !assignments_.contains(key)) continue;
        const bool wide = declared->second.bytes == 8;
        emit({.run = wide ? lanewise<convert<uint64_t, uint64_t>> : lanewise<convert<uint32_t, uint32_t>>,
              .slot = {register_slot(key, wide), linker.constant(0, wide)}});
    }
}

void Decoder::decode(const ptx::Instruction& next) {
    instruction_ = &next;
    origin_ = {.line = next.line, .part_of = &next};
    temporaries_taken_ = {};
    last_value_.reset();
    modifiers_left_.clear();
    std::ranges::copy_if(next.modifiers, std::back_inserter(modifiers_left_),
                         [](const std::string& m) { return !ptx::type_named(m); });
    const auto rule = rule_for(next);
    if (rule == nullptr) refuse();

    // A guard becomes a branch round the instruction, so no operation needs to test one.
    const bool guarded = next.guard && next.opcode != "bra";
    const uint32_t after = guarded ? new_block() : 0;
    if (guarded) {
        const uint32_t inside = new_block();
        end_block(
            {.slot = {read(*next.guard, kPredicate)}, .target = inside, .other = after, .control = Control::Branch},
            inside);
    }
    const uint32_t block = current_;
    const size_t before = blocks_[block].ops.size();
    origin_.reads.clear();
    rule(*this);
    if (!modifiers_left_.empty()) refuse();
    if (blocks_[block].ops.size() > before && linker.program.options.stepping) {
        origin_.instruction = &next;
        blocks_[block].origins.back() = origin_;
    }
    if (guarded) end_block({.target = after, .control = Control::Jump}, after);
}

const ptx::Operand& Decoder::operand(size_t index) const {
    if (index >= instruction_->operands.size()) refuse();
    return instruction_->operands[index];
}

ptx::Type Decoder::type(size_t index) const {
    const std::vector<ptx::Type> types = instruction_->types();
    if (index >= types.size()) refuse();
    return types[index];
}

bool Decoder::take(std::string_view modifier) {
    std::erase(modifiers_left_, modifier);
    return instruction_->has(modifier);
}

int Decoder::take_one(std::initializer_list<std::string_view> choices) {
    const auto* found = std::ranges::find_if(choices, [&](std::string_view choice) { return take(choice); });
    return found == choices.end() ? -1 : static_cast<int>(found - choices.begin());
}

void Decoder::ignore(std::initializer_list<std::string_view> modifiers) {
    for (const std::string_view modifier : modifiers) take(modifier);
}

void Decoder::refuse() const {
    const std::string& opcode = instruction_->opcode;
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, opcode) != names.end();
    };
    std::string what = tr("this instruction");
    if (among({"tex", "txq"})) what = tr("3D, layered, cubemap or mipmapped textures");
    if (among({"tld4"})) what = tr("gathers from textures");
    if (among({"suld", "sust", "sured", "suq"})) what = tr("surfaces");
    if (among({"wmma", "mma", "ldmatrix", "stmatrix", "movmatrix", "wgmma", "tcgen05"})) what = tr("tensor cores");
    if (among({"bar", "barrier"})) what = tr("barriers for part of a block");
    if (among({"alloca", "stacksave", "stackrestore"}))
        what = tr("arrays whose size is chosen at run time on the stack");
    throw Unsupported(tr("Warpbook cannot run {} (PTX {}).", what, instruction_->spelling()), instruction_->line);
}

Op& Decoder::emit(const Op& op) {
    last_value_.reset();
    blocks_[current_].origins.push_back({.line = origin_.line, .part_of = origin_.part_of});
    return blocks_[current_].ops.emplace_back(op);
}

Slot Decoder::emit_value(Handler handler, bool wide, std::array<Slot, 6> slots) {
    slots[0] = temporary(wide);
    emit({.run = handler, .slot = slots});
    last_value_ = slots[0];
    return slots[0];
}

uint32_t Decoder::new_block() {
    blocks_.emplace_back();
    return static_cast<uint32_t>(blocks_.size() - 1);
}

uint32_t Decoder::block_of(const ptx::Operand& label) const {
    const auto found = source_.labels.find(label.key);
    if (found == source_.labels.end() || !block_at_.contains(found->second)) refuse();
    return block_at_.at(found->second);
}

void Decoder::end_block(const Op& control, uint32_t next) {
    emit(control);
    current_ = next;
    narrowed_.clear();
}

}  // namespace wb::cpu
