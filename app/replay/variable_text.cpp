#include "replay/variable_text.hpp"

#include <algorithm>

#include "engine/cpu/memory.hpp"
#include "engine/cpu/region.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

using TypeKind = ptx::SourceType::Kind;

constexpr int kDeepestElement = 6;
constexpr size_t kElementsInText = 8, kElementsInAll = 16 * Variable::kMaxElements;

std::optional<uint64_t> bits_at(const HeldBytes& from, uint64_t offset, uint64_t count) {
    if (count == 0 || count > 8 || offset > from.bytes.size() || count > from.bytes.size() - offset)
        return std::nullopt;
    const auto first = static_cast<size_t>(offset), size = static_cast<size_t>(count);
    if (!from.written.empty() && std::ranges::count(from.written.subspan(first, size), 0) != 0) return std::nullopt;
    uint64_t bits = 0;
    std::memcpy(&bits, &from.bytes[first], size);
    return bits;
}

float from_half(uint64_t bits) {
    const int exponent = static_cast<int>(bits >> 10 & 31);
    const auto fraction = static_cast<float>(bits & 1023);
    const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                       : exponent == 0 ? std::ldexp(fraction, -24)
                                       : std::ldexp(fraction + 1024, exponent - 25);
    return (bits & 0x8000) != 0 ? -size : size;
}

void list_elements(Variable& made, uint64_t count) {
    made.has_value = std::ranges::any_of(made.elements, &Variable::has_value);
    if (!made.has_value) return;
    made.text = "{";
    const size_t shown = std::min(made.elements.size(), kElementsInText);
    for (size_t i = 0; i < shown; ++i) made.text += (i == 0 ? "" : ", ") + made.elements[i].text;
    made.text += count > shown ? ", ...}" : "}";
}

}  // namespace

bool is_in_frame(const ptx::Location& place) {
    return place.kind == ptx::Location::Kind::Memory && place.symbol.starts_with("__local_depot");
}

Variable VariableReader::read(ptx::TypeId type, const HeldBytes& from) const {
    Variable made;
    elements_left_ = kElementsInAll;
    fill(made, type, from, 0, 0);
    return made;
}

HeldBytes VariableReader::at(uint64_t address) const {
    const cpu::Pointee found = cpu::pointee_of(warp_, lane_, address);
    if (found.offset < 0 || static_cast<uint64_t>(found.offset) >= found.bytes.size()) return {};
    const auto offset = static_cast<size_t>(found.offset);
    return {found.bytes.subspan(offset), found.written.empty() ? found.written : found.written.subspan(offset)};
}

void VariableReader::fill(Variable& made, ptx::TypeId id, const HeldBytes& from, uint64_t offset, int depth) const {
    const ptx::SourceType& type = map_.plain(id);
    made.type = map_.types[id].name;
    made.text = "?";
    if (depth > kDeepestElement) return;
    if (type.kind == TypeKind::Array) {
        made.kind = Variable::Kind::Array;
        for (size_t i = 0; i < std::min<uint64_t>(type.count, Variable::kMaxElements) && elements_left_ > 0; ++i) {
            --elements_left_;
            Variable& element = made.elements.emplace_back(Variable{fmt::format("[{}]", i)});
            fill(element, type.element, from, offset + i * map_.plain(type.element).bytes, depth + 1);
        }
        return list_elements(made, type.count);
    }
    if (type.kind == TypeKind::Struct) {
        made.kind = Variable::Kind::Struct;
        add_members(made, type, from, offset, depth);
        list_elements(made, made.elements.size());
        if (type.members.empty()) made.text = "{}";
        made.has_value |= type.members.empty();
        return;
    }
    const std::optional<uint64_t> bits = bits_at(from, offset, type.bytes);
    if (type.kind == TypeKind::Reference) {
        fill(made, type.element, bits ? at(*bits) : HeldBytes{}, 0, depth + 1);
        made.type = map_.types[id].name;
    } else if (bits) {
        give_number(made, type, *bits, static_cast<uint32_t>(8 * type.bytes));
    }
}

// Those of a base class, and of a union that has no name, count as the struct's own.
void VariableReader::add_members(Variable& made, const ptx::SourceType& type, const HeldBytes& from, uint64_t offset,
                                 int depth) const {
    for (const ptx::SourceType::Member& member : type.members) {
        if (elements_left_ == 0 || depth > kDeepestElement) return;
        --elements_left_;
        const uint64_t start = offset + member.bit_offset / 8, shift = member.bit_offset % 8;
        if (member.name.empty()) {
            add_members(made, map_.plain(member.type), from, start, depth + 1);
            continue;
        }
        Variable& element = made.elements.emplace_back(Variable{member.name});
        fill(element, member.type, member.bits == 0 ? from : HeldBytes{}, start, depth + 1);
        if (member.bits == 0) continue;
        if (const auto bits = bits_at(from, start, (shift + member.bits + 7) / 8))
            give_number(element, map_.plain(member.type), *bits >> shift, member.bits);
    }
}

void VariableReader::give_number(Variable& made, const ptx::SourceType& type, uint64_t bits, uint32_t width) const {
    const uint32_t spare = 64 - width;
    const int64_t whole = static_cast<int64_t>(bits << spare) >> spare;
    made.bits = type.kind == TypeKind::Signed ? static_cast<uint64_t>(whole) : bits << spare >> spare;
    made.has_value = type.kind != TypeKind::Void;
    const auto give = [&](Variable::Kind kind, auto number) {
        made.kind = kind;
        made.number = static_cast<double>(number);
        made.text = fmt::format("{}", number);
    };
    if (type.kind == TypeKind::Signed) give(Variable::Kind::Signed, whole);
    if (type.kind == TypeKind::Unsigned) give(Variable::Kind::Unsigned, made.bits);
    if (type.kind == TypeKind::Boolean) give(Variable::Kind::Boolean, made.bits != 0);
    if (type.kind == TypeKind::BFloat)
        give(Variable::Kind::Real, std::bit_cast<float>(static_cast<uint32_t>(bits << 16)));
    if (type.kind == TypeKind::Real && width == 64) give(Variable::Kind::Real, std::bit_cast<double>(bits));
    if (type.kind == TypeKind::Real && width < 64)
        give(Variable::Kind::Real, width == 16 ? from_half(bits) : std::bit_cast<float>(static_cast<uint32_t>(bits)));
    if (type.kind == TypeKind::Pointer) {
        made.kind = Variable::Kind::Pointer;
        made.text = pointer_text(bits, type.element);
    }
    if (const auto name = type.enumerators.find(static_cast<int64_t>(made.bits)); name != type.enumerators.end())
        made.text = name->second;
    if (type.name == "char" && whole >= ' ' && whole <= '~')
        made.text += fmt::format(" '{}'", static_cast<char>(whole));
}

std::string VariableReader::pointer_text(uint64_t address, ptx::TypeId target) const {
    if (address == 0) return "nullptr";
    const cpu::Pointee found = cpu::pointee_of(warp_, lane_, address);
    std::string text = found.frame != nullptr ? local_text(*found.frame, found.in_frame + found.offset) : "";
    if (found.region != nullptr && !found.region->name.empty() && !found.region->name.starts_with('(')) {
        const std::string& name = found.region->name;
        const auto declared = found.region->buffer < 0 ? map_.arrays.find(name) : map_.arrays.end();
        const auto cell =
            static_cast<uint32_t>(found.region->buffer >= 0 ? found.region->cell : map_.plain(target).bytes);
        const ptx::DeclaredArray shape =
            declared != map_.arrays.end() ? declared->second
                                          : ptx::DeclaredArray{.element_bytes = std::max(cell, 1U), .dimensions = {1}};
        text = found.offset % shape.element_bytes == 0
                   ? "&" + name + shape.subscripts(found.offset)
                   : fmt::format("(char*){}{} + {}", shape.dimensions.empty() ? "&" : "", name, found.offset);
    }
    return text.empty() ? fmt::format("{:#x}", address) : text;
}

std::string VariableReader::local_text(const cpu::Frame& frame, int64_t offset) const {
    for (const ptx::SourceVariable& variable : map_.of(frame).variables) {
        uint64_t rest = static_cast<uint64_t>(offset) - variable.home.value;
        if (!is_in_frame(variable.home) || rest >= map_.plain(variable.type).bytes) continue;
        std::string text = variable.name;
        const ptx::SourceType* type = &map_.plain(variable.type);
        for (int depth = 0; type->kind == TypeKind::Array && depth < kDeepestElement; ++depth) {
            type = &map_.plain(type->element);
            text += fmt::format("[{}]", rest / std::max<uint64_t>(type->bytes, 1));
            rest %= std::max<uint64_t>(type->bytes, 1);
        }
        return rest == 0 ? "&" + text : fmt::format("(char*)&{} + {}", text, rest);
    }
    return "";
}

}  // namespace wb::replay
