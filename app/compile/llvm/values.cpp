// Operands: names, constants, and the keywords round them.
#include <bit>
#include <charconv>
#include <cstdlib>
#include <set>

#include "compile/llvm/reader.hpp"

namespace wb::compile::ir {
namespace {

// In two's complement, to the end of the last word.
std::vector<uint64_t> integer_words(std::string_view digits, uint32_t bits) {
    const bool negative = digits.starts_with('-');
    std::vector<uint64_t> words((bits + 63) / 64);
    for (const char digit : digits.substr(negative ? 1 : 0)) {
        auto carry = static_cast<uint64_t>(digit - '0');
        for (uint64_t& word : words) {
            const uint64_t low = (word & UINT32_MAX) * 10 + carry, high = (word >> 32) * 10 + (low >> 32);
            word = high << 32 | (low & UINT32_MAX);
            carry = high >> 32;
        }
    }
    for (bool carry = true; uint64_t& word : words) {
        if (negative) word = ~word + (carry ? 1 : 0);
        carry = carry && word == 0;
    }
    return words;
}

// A float is written as the double that has its value, and a narrower type as its own bits after 0xH or 0xR.
uint64_t real_bits(std::string_view text, Type::Kind kind) {
    uint64_t bits = 0;
    if (text.starts_with("0x"))
        std::from_chars(text.data() + (text.size() > 2 && text[2] >= 'H' ? 3 : 2), text.data() + text.size(), bits, 16);
    else
        bits = std::bit_cast<uint64_t>(std::strtod(std::string(text).c_str(), nullptr));
    if (kind != Type::Kind::Float) return bits;
    // A conversion might change a NaN.
    if ((bits >> 52 & 0x7ff) == 0x7ff) return bits >> 63 << 31 | (bits >> 29 & 0x7fffffff);
    return std::bit_cast<uint32_t>(static_cast<float>(std::bit_cast<double>(bits)));
}

bool starts_number(std::string_view token) {
    return token.starts_with('-') || (!token.empty() && std::isdigit(static_cast<unsigned char>(token[0])) != 0);
}

bool starts_expression(std::string_view token) {
    static const std::set<std::string_view> opcodes = {
        "getelementptr", "addrspacecast", "bitcast", "ptrtoint", "ptrtoaddr", "inttoptr", "trunc", "add", "sub", "xor"};
    return opcodes.contains(token);
}

bool starts_value(std::string_view token) {
    static const std::set<std::string_view> words = {
        "true", "false", "null", "zeroinitializer", "undef", "poison", "none", "splat", "c", "[", "<", "{"};
    return token.starts_with('%') || token.starts_with('@') || starts_number(token) || words.contains(token) ||
           starts_expression(token);
}

}  // namespace

int64_t Value::integer() const {
    if (!is_number()) return 0;
    const uint32_t unused = type->bits < 64 ? 64 - type->bits : 0;
    return static_cast<int64_t>(words.front() << unused) >> unused;
}

void Reader::flag(Flags& flags) {
    if (in_.at_line_end()) in_.fail();
    const std::string_view word = flags.words.emplace_back(in_.take());
    if (word == "align") {
        flags.align = in_.number();
    } else if (word == "byval" && in_.accept("(")) {
        flags.by_value = type();
        in_.expect(")");
    } else {
        in_.skip_brackets();
    }
}

void Reader::flags_before_type(Flags& flags) {
    while (!Types::starts_with(in_.peek())) flag(flags);
}

Value Reader::typed_value() {
    const Type* its_type = type();
    if (its_type->spelling == "metadata") {
        while (!in_.at_line_end() && in_.peek() != "," && in_.peek() != ")") {
            in_.take();
            in_.skip_brackets();
        }
        return {.type = its_type};
    }
    Flags flags;
    while (!starts_value(in_.peek())) flag(flags);
    Value read = value(its_type);
    read.flags = std::move(flags);
    return read;
}

std::vector<Value> Reader::values_until(std::string_view closer) {
    std::vector<Value> items;
    while (!in_.accept(closer)) {
        if (!items.empty()) in_.expect(",");
        items.push_back(typed_value());
    }
    return items;
}

Value Reader::value(const Type* type) {
    using enum Value::Kind;
    if (!starts_value(in_.peek())) in_.fail();
    if (starts_expression(in_.peek())) return expression(type);
    const std::string_view token = in_.take();
    if (token[0] == '%' || token[0] == '@') return {token[0] == '%' ? Local : Global, type, name_in(token)};
    if (token == "c") return {Text, type, name_in(in_.take())};
    if (token == "undef" || token == "poison") return {Undefined, type};
    if (token == "null" || token == "zeroinitializer" || token == "none") return {Zero, type};
    if (token == "true" || token == "false")
        return {.kind = Number, .type = type, .words = {token == "true" ? 1U : 0U}};
    if (starts_number(token))
        return {.kind = Number,
                .type = type,
                .words = type->kind == Type::Kind::Integer ? integer_words(token, type->bits)
                                                           : std::vector{real_bits(token, type->kind)}};
    Value all{Aggregate, type};
    if (token == "splat") {
        in_.expect("(");
        all.items.assign(static_cast<size_t>(type->count), typed_value());
        in_.expect(")");
    } else if (token == "<" && in_.accept("{")) {
        all.items = values_until("}");
        in_.expect(">");
    } else {
        all.items = values_until(token == "[" ? "]" : token == "<" ? ">" : "}");
    }
    return all;
}

Value Reader::expression(const Type* type) {
    Instruction made{.opcode = in_.take(), .type = type};
    while (!in_.accept("(")) {
        if (in_.at_line_end()) in_.fail();
        if (in_.take() == "inrange") in_.skip_brackets();
    }
    if (made.opcode == "getelementptr")
        made.subject = this->type();
    else
        made.operands.push_back(typed_value());
    while (in_.accept(",")) made.operands.push_back(typed_value());
    if (in_.accept("to")) this->type();
    in_.expect(")");
    return {
        .kind = Value::Kind::Expression, .type = type, .expression = std::make_shared<Instruction>(std::move(made))};
}

}  // namespace wb::compile::ir
