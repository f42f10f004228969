// The walk over a function, and the operands that stand for its values.
#include "compile/translate/translator.hpp"

#include <algorithm>

namespace wb::compile::backend {

Translator::Translator(const ir::Function& function, Symbols& symbols, Locations& locations, DebugTables& tables,
                       Mode mode)
    : function_(function),
      symbols_(symbols),
      locations_(locations),
      tables_(tables),
      optimised_(mode == Mode::Optimised),
      described_(!optimised_ && tables.begin_function(function)),
      facts_(function, symbols, optimised_),
      wide_(optimised_ ? wide_accesses_of(function, facts_) : WideAccesses{}),
      following_(function.blocks.size()) {
    std::vector<size_t> printed = facts_.order();
    std::ranges::sort(printed);
    for (size_t i = 1; i < printed.size(); ++i) following_[printed[i - 1]] = printed[i];
}

std::string Translator::run() {
    const std::string& start = locations_.directives(function_.subprogram);
    code_.write_to(0);
    code_.locate(start);
    try {
        mark_scope(0, ir::kNoNode);
        take_parameters();
        for (const size_t index : facts_.order()) block(index);
        if (described_) describe_variables();
    } catch (const Unknown& unknown) {
        code_ = {};
        code_.write_to(0);
        code_.locate(start);
        refuse(unknown.what());
    }
    std::string text = symbols_.heading(function_) + "\n{\n" + code_.registers();
    if (frame_bytes_ == 0) return text + start + code_.instructions(start) + "}\n";
    return fmt::format(
        "{}\t.local .align {} .b8 __local_depot[{}];\n\t.reg .b64 %SP;\n\t.reg .b64 %SPL;\n{}"
        "\tmov.u64 %SPL, __local_depot;\n{}{}}}\n",
        text, frame_align_, frame_bytes_, start, optimised_ ? "" : "\tcvta.local.u64 %SP, %SPL;\n",
        code_.instructions(start));
}

// To give a variable a value that has just been computed is no step of its own, though it may stand on an earlier line.
bool Translator::has_line(In in) {
    if (in.opcode == "phi" || locations_.directives(in.location).empty()) return false;
    if (in.opcode != "store" || variable_at(in.operands[1]) == nullptr) return true;
    const ir::Instruction* value = facts_.definition_of(in.operands[0]);
    return value != &in - 1 || value->opcode == "load" || !has_line(*value);
}

void Translator::mark_scope(size_t block, ir::NodeId location) {
    if (const std::string label = described_ ? tables_.mark(block, location) : ""; !label.empty()) code_.label(label);
}

void Translator::describe_variables() {
    std::map<std::string, DebugTables::Place> places;
    for (const ir::Declaration& each : function_.declarations) {
        const auto held = variables_.find(each.place);
        const auto value = values_.find(each.place);
        if (held != variables_.end()) {
            places[each.place] = DebugTables::in_registers(held->second.registers);
        } else if (value != values_.end() && value->second.size() == 1) {
            const Operand& address = value->second.front();
            if (frame_offsets_.contains(address.text))
                places[each.place] = DebugTables::in_memory("__local_depot", frame_offsets_.at(address.text));
            else if (address.space == Space::Param)
                places[each.place] = DebugTables::in_memory(address.text, 0);
        }
    }
    code_.write_to(function_.blocks.size());
    code_.label(tables_.end_function(places));
}

// An instruction with no line belongs to the one before it, or at the start of a block to the one after it.
void Translator::block(size_t index) {
    const std::vector<ir::Instruction>& all = function_.blocks[index].instructions;
    code_.write_to(index);
    if (index != 0) {
        code_.label(label_of(index));
        if (const auto first = std::ranges::find_if(all, [&](In in) { return has_line(in); }); first != all.end()) {
            code_.locate(locations_.directives(first->location));
            mark_scope(index, first->location);
        }
    }
    for (In in : all) {
        if (has_line(in)) code_.locate(locations_.directives(in.location));
        if (in.location != ir::kNoNode && !locations_.directives(in.location).empty()) mark_scope(index, in.location);
        instruction(in);
    }
}

void Translator::instruction(In in) {
    try {
        Parts results = results_of(in);
        if (!in.result.empty()) values_[in.result] = std::move(results);
    } catch (const Unknown& unknown) {
        refuse(unknown.what());
        values_[in.result] = fresh(*in.type);
    }
}

void Translator::refuse(const std::string& what) {
    std::string name = what;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    symbols_.declare(name, ".extern .func " + name + "();");
    code_.run("call.uni {}, ()", name);
}

Parts Translator::results_of(In in) {
    using Handler = Parts (Translator::*)(In);
    static const std::unordered_map<std::string_view, Handler> handlers = [] {
        std::unordered_map<std::string_view, Handler> all;
        const auto add = [&](Handler handler, std::string_view opcodes) {
            for (const std::string_view opcode : split(opcodes, ' ')) all[opcode] = handler;
        };
        add(&Translator::integer_arithmetic, "add sub mul udiv sdiv urem srem shl lshr ashr and or xor");
        add(&Translator::integer_comparison, "icmp");
        add(&Translator::real_arithmetic, "fadd fsub fmul fdiv frem fneg");
        add(&Translator::real_comparison, "fcmp");
        add(&Translator::cast,
            "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast "
            "addrspacecast freeze");
        add(&Translator::select, "select");
        add(&Translator::aggregate, "extractvalue insertvalue");
        add(&Translator::vector, "extractelement insertelement shufflevector");
        add(&Translator::allocate, "alloca");
        add(&Translator::element_address, "getelementptr");
        add(&Translator::load, "load");
        add(&Translator::store, "store");
        add(&Translator::atomic, "atomicrmw cmpxchg fence");
        add(&Translator::call, "call");
        return all;
    }();
    if (const auto handler = handlers.find(in.opcode); handler != handlers.end()) return (this->*handler->second)(in);
    if (in.opcode == "phi") return phi(in);
    branch(in);
    return {};
}

Parts Translator::parts_of(const ir::Value& value) {
    using enum ir::Value::Kind;
    if (value.kind == Expression) return results_of(*value.expression);
    if (value.kind == Local) {
        const auto found = values_.find(value.name);
        if (found == values_.end()) throw Unknown("a value with no definition");
        return found->second;
    }
    if (value.kind == Global) {
        const Operand symbol = symbols_.address_of(value.name);
        return {optimised_ && symbol.space != Space::Generic ? symbol : code_.settled(symbol)};
    }
    Parts parts;
    if (value.kind == Aggregate) {
        for (const ir::Value& item : value.items)
            for (const Operand& part : parts_of(item)) parts.push_back(code_.settled(part));
        return parts;
    }
    for (const Field& field : fields_of(*value.type))
        parts.push_back(literal(field.type, value.kind == Number ? value.words.at(parts.size())
                                            : value.kind == Text ? static_cast<uint8_t>(value.name.at(parts.size()))
                                                                 : 0));
    return parts;
}

Parts Translator::fresh(const ir::Type& type, Space space) {
    Parts parts;
    for (const Field& field : fields_of(type)) {
        parts.push_back(code_.fresh(field.type.is_pointer() ? pointer_into(space) : field.type));
        parts.back().space = field.type.is_pointer() ? space : Space::Generic;
    }
    return parts;
}

Parts Translator::each_element(In in, const std::function<Operand(const Parts&)>& step) {
    std::vector<Parts> operands;
    for (const ir::Value& operand : in.operands) {
        if (std::max(operand.type->element().bits, in.type->element().bits) > 64)
            throw Unknown(
                fmt::format("{} of integers wider than 64 bits", in.callee.name.empty() ? in.opcode : in.callee.name));
        operands.push_back(parts_of(operand));
    }
    Parts results;
    for (size_t i = 0; i < operands.at(0).size(); ++i) {
        Parts sources;
        for (const Parts& operand : operands) sources.push_back(operand.at(operand.size() == 1 ? 0 : i));
        results.push_back(step(sources));
    }
    return results;
}

}  // namespace wb::compile::backend
