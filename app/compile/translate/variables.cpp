// Variables, and the constants that they start with.
#include <fmt/ranges.h>

#include "compile/translate/symbols.hpp"

namespace wb::compile::backend {

std::vector<Stride> strides_of(const ir::Instruction& in) {
    if (in.type->kind == Scalar::Kind::Vector) throw Unknown("a vector of pointers");
    std::vector<Stride> strides;
    const ir::Type* inside = nullptr;
    for (size_t i = 1; i < in.operands.size(); ++i) {
        const ir::Value& index = in.operands[i];
        const bool varies = index.kind == ir::Value::Kind::Local || index.kind == ir::Value::Kind::Expression;
        const uint64_t count = varies ? 1 : static_cast<uint64_t>(index.integer());
        const uint64_t bytes = inside == nullptr ? count * in.subject->bytes : inside->offset_of(count);
        strides.push_back({varies ? &index : nullptr, static_cast<int64_t>(bytes)});
        inside = inside == nullptr ? in.subject : &inside->member(count);
    }
    return strides;
}

void Image::put(uint64_t offset, uint8_t byte) {
    constexpr uint64_t kLargest = 64 << 20;
    if (byte == 0) return;
    if (offset >= kLargest) throw Unknown("a very large initial value");
    if (bytes.size() <= offset) bytes.resize(static_cast<size_t>(offset) + 1);
    bytes[static_cast<size_t>(offset)] = byte;
}

void Image::add(const ir::Value& constant, uint64_t offset) {
    using enum ir::Value::Kind;
    if (constant.kind == Global) pointers[offset].symbol = constant.name;
    if (constant.kind == Text)
        for (size_t i = 0; i < constant.name.size(); ++i) put(offset + i, static_cast<uint8_t>(constant.name[i]));
    if (constant.kind == Number)
        for (uint32_t i = 0; i < (constant.type->bits + 7) / 8; ++i)
            put(offset + i, static_cast<uint8_t>(constant.words.at(i / 8) >> i % 8 * 8));
    for (size_t i = 0; i < constant.items.size(); ++i) add(constant.items[i], offset + constant.type->offset_of(i));
    if (constant.kind != Expression) return;
    const ir::Instruction& in = *constant.expression;
    if (constant.type->bits != 64 || (in.operands.size() != 1 && in.opcode != "getelementptr"))
        throw Unknown("an initial value with " + std::string(in.opcode));
    add(in.operands.front(), offset);
    if (in.opcode != "getelementptr") return;
    for (const Stride& stride : strides_of(in)) {
        if (stride.index != nullptr || !pointers.contains(offset)) throw Unknown("a computed initial address");
        pointers[offset].addend += stride.bytes;
    }
}

uint64_t Image::read(uint64_t offset, uint32_t count) const {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count && offset + i < bytes.size(); ++i)
        bits |= uint64_t{bytes[static_cast<size_t>(offset + i)]} << 8 * i;
    return bits;
}

// What its first value points to is declared before it.
void Symbols::declare_variable(const ir::Variable& variable) {
    const ir::Type& type = *variable.type;
    const bool is_extern = variable.flags.has("external"), is_scalar = type.bits != 0 && type.bits <= 64;
    const Image image(variable.initial);
    const bool in_words = !image.pointers.empty() && type.bytes % 8 == 0 &&
                          std::ranges::all_of(image.pointers, [](const auto& each) { return each.first % 8 == 0; });
    const Scalar unit = is_scalar ? Scalar{type.kind, type.bits} : integer(in_words ? 64 : 8);

    std::map<uint64_t, std::string> addresses;
    for (const auto& [offset, pointer] : image.pointers) {
        const Operand target = address_of(pointer.symbol);
        std::string text = target.space == Space::Generic ? target.text : "generic(" + target.text + ")";
        if (pointer.addend != 0) text += fmt::format("+{}", pointer.addend);
        for (uint32_t i = 0; i < (in_words ? 1 : 8); ++i)
            addresses[offset + i] = in_words ? text : fmt::format("0x{:X}({})", uint64_t{0xFF} << 8 * i, text);
    }
    const uint64_t end = std::max<uint64_t>(image.bytes.size(), addresses.empty() ? 0 : addresses.rbegin()->first + 1);
    std::vector<std::string> items;
    for (uint64_t at = 0; at < end; at += unit.bytes()) {
        const uint64_t bits = image.read(at, unit.bytes());
        items.push_back(addresses.contains(at) ? addresses[at]
                        : unit.is_integer()    ? std::to_string(bits)
                                               : literal(unit, bits).text);
    }

    variable_text_ += fmt::format("{}{} .align {} .{} {}", is_extern ? ".extern " : "", suffix_of(space_of(variable)),
                                  std::max(variable.flags.align, is_extern && type.bytes == 0 ? 16
                                                                 : in_words                   ? 8
                                                                                              : uint64_t{1}),
                                  unit.name_in_memory(is_scalar || in_words ? 'u' : 'b'), ptx_name(variable.name));
    if (!is_scalar)
        variable_text_ +=
            is_extern && type.bytes == 0 ? "[]" : fmt::format("[{}]", std::max<uint64_t>(type.bytes / unit.bytes(), 1));
    if (!items.empty())
        variable_text_ += is_scalar ? " = " + items.front() : fmt::format(" = {{{}}}", fmt::join(items, ", "));
    variable_text_ += ";\n";
}

}  // namespace wb::compile::backend
