#include "compile/llvm/types.hpp"

#include <algorithm>
#include <bit>

#include "text/text.hpp"

namespace wb::compile::ir {
namespace {

const std::map<std::string_view, std::pair<Type::Kind, uint32_t>>& simple_types() {
    using enum Type::Kind;
    static const std::map<std::string_view, std::pair<Type::Kind, uint32_t>> types = {
        {"void", {Void, 0}},       {"half", {Half, 16}},   {"bfloat", {BFloat, 16}}, {"float", {Float, 32}},
        {"double", {Double, 64}},  {"ptr", {Pointer, 64}}, {"label", {Other, 0}},    {"metadata", {Other, 0}},
        {"token", {Other, 0}},     {"opaque", {Other, 0}}, {"target", {Other, 0}},   {"fp128", {Other, 128}},
        {"x86_fp80", {Other, 128}}};
    return types;
}

bool is_integer_type(std::string_view token) { return token.starts_with('i') && number_in(token.substr(1)) != 0; }

uint64_t rounded_up(uint64_t bytes, uint64_t align) { return (bytes + align - 1) / align * align; }

}  // namespace

Types::Types(std::string_view text, std::deque<Type>& store) : store_(store) {
    for (size_t at = 0; (at = text.find("\n%", at)) != std::string_view::npos;) {
        Lexer in(text.substr(++at));
        const std::string_view name = in.take();
        if (in.accept("=") && in.accept("type")) definitions_[name] = in.take_line();
    }
}

bool Types::starts_with(std::string_view token) {
    return token.starts_with('%') || token == "[" || token == "<" || token == "{" || is_integer_type(token) ||
           simple_types().contains(token);
}

const Type* Types::spelled(const std::string& spelling) {
    Lexer in(spelling);
    return read(in);
}

const Type* Types::keep(Type type) {
    const Type*& known = known_[type.spelling];
    if (known == nullptr) known = &store_.emplace_back(std::move(type));
    return known;
}

const Type* Types::read(Lexer& in) {
    if (!starts_with(in.peek())) in.fail();
    if (in.accept("[")) return keep(read_sequence(in, Type::Kind::Array));
    if (in.accept("{")) return keep(read_struct(in, false));
    if (in.accept("<")) return keep(in.accept("{") ? read_struct(in, true) : read_sequence(in, Type::Kind::Vector));
    const std::string_view word = in.take();
    Type type{.spelling = std::string(word)};
    if (word == "target") in.skip_brackets();
    if (word == "ptr" && in.accept("addrspace")) {
        in.expect("(");
        type.address_space = static_cast<uint32_t>(in.number());
        type.spelling += fmt::format(" addrspace({})", type.address_space);
        in.expect(")");
    }
    if (const auto known = known_.find(type.spelling); known != known_.end()) return known->second;
    if (word.starts_with('%')) {
        // Taking the definition out makes a struct that holds itself an error.
        const auto definition = definitions_.extract(word);
        if (definition.empty()) in.fail();
        Lexer body(definition.mapped());
        type = *read(body);
        type.spelling = word;
        return keep(std::move(type));
    }
    std::tie(type.kind, type.bits) =
        is_integer_type(word) ? std::pair(Type::Kind::Integer, static_cast<uint32_t>(number_in(word.substr(1))))
                              : simple_types().at(word);
    type.align = std::min<uint64_t>(std::bit_ceil((type.bits + 7U) / 8), 32);
    type.bytes = rounded_up((type.bits + 7) / 8, type.align);
    return keep(std::move(type));
}

Type Types::read_sequence(Lexer& in, Type::Kind kind) {
    const bool is_vector = kind == Type::Kind::Vector;
    const uint64_t count = in.number();
    in.expect("x");
    const Type* element = read(in);
    in.expect(is_vector ? ">" : "]");
    const uint64_t bytes = is_vector ? std::bit_ceil((count * element->bits + 7) / 8) : count * element->bytes;
    return {
        .kind = kind,
        .spelling = fmt::format("{}{} x {}{}", is_vector ? '<' : '[', count, element->spelling, is_vector ? '>' : ']'),
        .count = count,
        .members = {element},
        .bytes = bytes,
        .align = is_vector ? bytes : element->align};
}

Type Types::read_struct(Lexer& in, bool packed) {
    Type type{.kind = Type::Kind::Struct, .spelling = packed ? "<{" : "{"};
    while (!in.accept("}")) {
        if (!type.members.empty()) in.expect(",");
        const Type* member = read(in);
        const uint64_t align = packed ? 1 : member->align;
        type.spelling += (type.members.empty() ? "" : ", ") + member->spelling;
        type.members.push_back(member);
        type.offsets.push_back(rounded_up(type.bytes, align));
        type.bytes = type.offsets.back() + member->bytes;
        type.align = std::max(type.align, align);
    }
    if (packed) in.expect(">");
    type.spelling += packed ? "}>" : "}";
    type.count = type.members.size();
    type.bytes = rounded_up(type.bytes, type.align);
    return type;
}

}  // namespace wb::compile::ir
