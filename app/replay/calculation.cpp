#include "replay/calculation.hpp"

#include "text/text.hpp"

namespace wb::replay {

Calculation::Expression Calculation::combined(std::string_view sign, const Expression& a, const Expression& b) {
    constexpr int kProduct = 6, kSum = 5, kBitwise = 4;
    const int precedence = sign == "+" || sign == "-"                  ? kSum
                           : sign == "*" || sign == "/" || sign == "%" ? kProduct
                                                                       : kBitwise;
    Expression made{.precedence = precedence, .operations = a.operations + b.operations + 1};
    for (size_t form = 0; form < made.text.size(); ++form) {
        const auto side = [&](const Expression& each, int needed) {
            const bool bare = each.precedence >= (precedence == kBitwise ? kAtom : needed);
            return bare ? each.text[form] : "(" + each.text[form] + ")";
        };
        // The compiler subtracts a constant by adding its negative.
        const bool subtracts = sign == "+" && b.operations == 0 && b.text[form].starts_with('-');
        made.text[form] = fmt::format("{} {} {}", side(a, precedence), subtracts ? "-" : sign,
                                      subtracts ? b.text[form].substr(1) : side(b, precedence + 1));
    }
    return made;
}

Calculation::Expression Calculation::operand(const FunctionMap& function, const ptx::Operand& source, ptx::Type type,
                                             const cpu::Frame& frame, unsigned lane) const {
    const uint32_t number = function.register_named(source.key);
    if (const auto known = registers_.find(number); known != registers_.end()) return known->second;
    if (number == FunctionMap::kNone && !source.name.empty()) return {{"?", "?"}};
    const uint64_t bits = source.name.empty() ? source.bits : function.registers[number].in(frame, lane);
    const auto low = static_cast<uint32_t>(bits);
    if (type.is_float()) {
        const bool is_double = source.name.empty() ? source.form == ptx::Operand::Form::Double : type.bytes == 8;
        const std::string text =
            is_double ? fmt::format("{}", std::bit_cast<double>(bits)) : fmt::format("{}", std::bit_cast<float>(low));
        return {{text, text}};
    }
    const std::string with_sign =
                          std::to_string(type.bytes == 8 ? static_cast<int64_t>(bits) : static_cast<int32_t>(low)),
                      without = std::to_string(type.bytes == 8 ? bits : low);
    const bool is_small = source.name.empty() && with_sign.size() < 7;
    return {{type.kind == ptx::Kind::Unsigned ? without : with_sign, is_small ? with_sign : without}};
}

void Calculation::follow(const FunctionMap& function, const ptx::Instruction& in, const cpu::Frame& frame,
                         unsigned lane) {
    constexpr size_t kLongestText = 72;
    static const std::map<std::string_view, std::string_view> signs = {
        {"add", "+"},  {"sub", "-"},  {"mul", "*"}, {"div", "/"}, {"rem", "%"},
        {"shl", "<<"}, {"shr", ">>"}, {"and", "&"}, {"or", "|"},  {"xor", "^"}};
    const std::vector<ptx::Type> types = in.types();
    const std::vector<uint32_t>& writes = function.points[function.index_of(in)].writes;
    if (in.opcode == "st" && (!in.has("param") || in.operands.front().name.starts_with("func_retval")))
        assigned(function.register_named(in.operands.back().key), false);
    std::optional<Expression> made;
    if (writes.size() == 1 && !types.empty() && types.front().bytes >= 4 &&
        types.front().kind != ptx::Kind::Predicate && !types.front().is_pair() && !in.has("hi") && !in.has("sat") &&
        !in.in_header) {
        const auto arg = [&](size_t i) { return operand(function, in.operands.at(i), types.back(), frame, lane); };
        // The compiler's own masks widen a small number.
        const bool widens = in.opcode == "and" && in.operands[2].name.empty() &&
                            (in.operands[2].bits == 0xFF || in.operands[2].bits == 0xFFFF);
        const bool keeps_value =
            in.opcode == "mov" || (in.opcode == "cvt" && types.back().bytes >= 4 && !in.has("rzi") && !in.has("rmi") &&
                                   !in.has("rpi") && !in.has("rni") && types.front().bytes >= types.back().bytes);
        if (const auto sign = signs.find(in.opcode); sign != signs.end() && !widens)
            made = combined(sign->second, arg(1), arg(2));
        else if (in.opcode == "fma" || in.opcode == "mad")
            made = combined("+", combined("*", arg(1), arg(2)), arg(3));
        else if (keeps_value && registers_.contains(function.register_named(in.operands.at(1).key)))
            made = arg(1);
    }
    for (const uint32_t written : writes) registers_.erase(written);
    if (made && made->text[0].size() <= kLongestText) registers_[writes.front()] = std::move(*made);
}

void Calculation::assigned(uint32_t from_register, bool is_unsigned) {
    const auto found = registers_.find(from_register);
    if (found == registers_.end() || found->second.operations <= most_operations_) return;
    most_operations_ = found->second.operations;
    best_ = found->second.text[is_unsigned ? 1 : 0];
}

}  // namespace wb::replay
