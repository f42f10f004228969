// One instruction of a function's body.
#include <set>

#include "compile/llvm/reader.hpp"
#include "text/text.hpp"

namespace wb::compile::ir {

Instruction Reader::instruction() {
    Instruction in;
    if (in_.peek().starts_with('%')) {
        in.result = name_in(in_.take());
        in_.expect("=");
    }
    if (in_.at_line_end()) in_.fail();
    for (const std::string_view hint : {"tail", "musttail", "notail"}) in_.accept(hint);
    in.opcode = in_.take();
    operands_of(in);
    trailer(in);
    if (in.type == nullptr) in.type = result_type(in);
    return in;
}

void Reader::operands_of(Instruction& in) {
    static const std::set<std::string_view> two_of_a_type = {"add",  "sub",  "mul",  "udiv", "sdiv", "urem", "srem",
                                                             "shl",  "lshr", "ashr", "and",  "or",   "xor",  "fadd",
                                                             "fsub", "fmul", "fdiv", "frem", "icmp", "fcmp"};
    static const std::set<std::string_view> listed = {
        "fneg",           "freeze",        "select",        "store",        "atomicrmw", "cmpxchg", "extractvalue",
        "extractelement", "insertelement", "shufflevector", "insertvalue",  "trunc",     "zext",    "sext",
        "fptrunc",        "fpext",         "fptoui",        "fptosi",       "uitofp",    "sitofp",  "ptrtoint",
        "ptrtoaddr",      "inttoptr",      "bitcast",       "addrspacecast"};
    if (in.opcode == "call") return call(in);
    if (in.opcode == "br" || in.opcode == "switch" || in.opcode == "ret") return branch(in);
    if (in.opcode == "phi") return phi(in);
    if (two_of_a_type.contains(in.opcode)) return computation(in);
    const bool has_subject = in.opcode == "alloca" || in.opcode == "load" || in.opcode == "getelementptr";
    if (!has_subject && !listed.contains(in.opcode)) return;
    flags_before_type(in.flags);
    if (has_subject)
        in.subject = type();
    else
        in.operands.push_back(typed_value());
    operand_list(in);
    if (in_.accept("to")) in.type = type();
}

void Reader::computation(Instruction& in) {
    flags_before_type(in.flags);
    in.operands.push_back(typed_value());
    in_.expect(",");
    in.operands.push_back(value(in.operands[0].type));
}

void Reader::operand_list(Instruction& in) {
    while (in_.accept(",")) {
        if (Types::starts_with(in_.peek()))
            in.operands.push_back(typed_value());
        else if (in.opcode.ends_with("value") && !in_.peek().starts_with('!'))
            in.indices.push_back(in_.number());
    }
}

void Reader::call(Instruction& in) {
    flags_before_type(in.flags);
    in.type = type();
    if (in_.accept("("))
        for (size_t count = 0; !in_.accept(")"); in_.accept(",")) {
            if (in_.accept("...")) {
                in.fixed_arguments = count;
            } else {
                type();
                ++count;
            }
        }
    if (in_.peek() == "asm") {
        while (!in_.peek().starts_with('"')) flag(in.flags);
        in.assembly = name_in(in_.take());
        in_.expect(",");
        in.constraints = name_in(in_.take());
    } else {
        in.callee = value(types_.spelled("ptr"));
    }
    in_.expect("(");
    in.operands = values_until(")");
}

// A switch has its cases on lines of their own.
void Reader::branch(Instruction& in) {
    if (in_.accept("void")) return;
    for (bool in_table = false; in_table || (!in_.at_line_end() && !in_.peek().starts_with('!'));) {
        if (in.opcode == "switch" && (in_.peek() == "[" || in_.peek() == "]"))
            in_table = in_.take() == "[";
        else if (in_.accept("label"))
            in.labels.push_back(name_in(in_.take()));
        else if (!in_.accept(",") && !in_.accept("\n"))
            in.operands.push_back(typed_value());
    }
}

void Reader::phi(Instruction& in) {
    flags_before_type(in.flags);
    in.type = type();
    while (in_.accept("[")) {
        in.operands.push_back(value(in.type));
        in_.expect(",");
        in.labels.push_back(name_in(in_.take()));
        in_.expect("]");
        in_.accept(",");
    }
}

void Reader::trailer(Instruction& in) {
    while (!in_.at_line_end()) {
        const std::string_view word = in_.take();
        if (word == "!dbg")
            in.location = static_cast<NodeId>(number_in(in_.take()));
        else if (word == "align")
            in.flags.align = in_.number();
        else if (word == "syncscope" && in_.accept("("))
            in.scope = name_in(in_.take());
        else if (word.size() > 1)
            in.flags.words.push_back(word);
    }
}

const Type* Reader::result_type(const Instruction& in) {
    if (in.opcode == "alloca") return types_.spelled("ptr");
    if (in.opcode == "load") return in.subject;
    if (in.result.empty() || in.operands.empty()) return types_.spelled("void");
    const Type* first = in.operands.front().type;
    const auto vector_like = [&](const Type& shape, const std::string& element) {
        return types_.spelled(shape.kind == Type::Kind::Vector ? fmt::format("<{} x {}>", shape.count, element)
                                                               : element);
    };
    if (in.opcode == "icmp" || in.opcode == "fcmp") return vector_like(*first, "i1");
    if (in.opcode == "shufflevector") return vector_like(*in.operands.back().type, first->element().spelling);
    if (in.opcode == "select" || in.opcode == "atomicrmw") return in.operands.back().type;
    if (in.opcode == "cmpxchg") return types_.spelled("{" + in.operands.back().type->spelling + ", i1}");
    if (in.opcode == "extractelement") return &first->element();
    if (in.opcode == "extractvalue")
        for (const uint64_t index : in.indices) first = &first->member(index);
    return first;
}

}  // namespace wb::compile::ir
