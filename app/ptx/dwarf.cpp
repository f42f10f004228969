#include "ptx/dwarf.hpp"

#include <algorithm>

#include "ptx/lexer.hpp"
#include "trace/limits.hpp"

namespace wb::ptx::dwarf {
namespace {

struct Abbreviation {
    Tag tag{};
    bool has_children = false;
    std::vector<std::pair<Attribute, Form>> attributes;
};

[[noreturn]] void malformed() { throw Unsupported("DWARF"); }

std::map<uint64_t, Abbreviation> read_abbreviations(Cursor in) {
    constexpr size_t kMaxAttributes = 64;
    std::map<uint64_t, Abbreviation> all;
    while (const uint64_t code = in.variable()) {
        Abbreviation& made = all[code];
        made.tag = static_cast<Tag>(in.variable());
        made.has_children = in.fixed(1) != 0;
        while (true) {
            const uint64_t attribute = in.variable(), form = in.variable();
            if (attribute == 0) break;
            if (made.attributes.size() == kMaxAttributes) malformed();
            made.attributes.emplace_back(static_cast<Attribute>(attribute), static_cast<Form>(form));
        }
    }
    return all;
}

Value read_value(Cursor& in, Form form) {
    const auto fixed = [&](size_t bytes) {
        Value value{.text = std::string(in.name())};
        value.number = in.fixed(bytes);
        return value;
    };
    switch (form) {
        case Form::Data1:
        case Form::Flag:
            return fixed(1);
        case Form::Data2:
            return fixed(2);
        case Form::Data4:
        case Form::Reference4:
        case Form::SectionOffset:
            return fixed(4);
        case Form::Data8:
        case Form::Address:
        case Form::FarReference:
            return fixed(8);
        case Form::Signed:
        case Form::Unsigned:
            return {in.variable(form == Form::Signed)};
        case Form::Present:
            return {1};
        case Form::String:
            return {.text = in.text()};
        case Form::Block1:
        case Form::Block2:
        case Form::Block4:
            return {.block = in.block(in.fixed(form == Form::Block1 ? 1 : form == Form::Block2 ? 2 : 4))};
        case Form::Block:
        case Form::Expression:
            return {.block = in.block(in.variable())};
    }
    malformed();
}

std::string register_numbered(uint64_t number) {
    std::string name;
    for (; number != 0; number >>= 8) name.insert(name.begin(), static_cast<char>(number & 0xFF));
    return name;
}

}  // namespace

Section::Section(std::string_view text) {
    static const std::map<std::string_view, size_t> widths = {{".b8", 1}, {".b16", 2}, {".b32", 4}, {".b64", 8}};
    for (Lexer in(text); !in.done();) {
        const auto width = widths.find(in.take());
        if (width == widths.end()) continue;
        do {
            const bool is_name = !in.at_number();
            if (is_name) names[bytes.size()] = in.take();
            const uint64_t number = !is_name || in.accept("+") ? in.integer() : 0;
            for (size_t i = 0; i < width->second; ++i) bytes.push_back(static_cast<uint8_t>(number >> 8 * i));
        } while (in.accept(","));
    }
}

Cursor::Cursor(const Section& section, uint64_t at, uint64_t end)
    : section_(&section),
      at_(static_cast<size_t>(at)),
      end_(static_cast<size_t>(std::min<uint64_t>(end, section.bytes.size()))) {
    if (at > end_) malformed();
}

std::string_view Cursor::name() const {
    const auto found = section_->names.find(at_);
    return found == section_->names.end() ? std::string_view() : found->second;
}

uint64_t Cursor::fixed(size_t bytes) {
    if (bytes > left() || bytes > 8) malformed();
    uint64_t number = 0;
    for (size_t i = 0; i < bytes; ++i) number |= uint64_t{section_->bytes[at_++]} << 8 * i;
    return number;
}

uint64_t Cursor::variable(bool is_signed) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint64_t byte = fixed(1);
        number |= (byte & 0x7F) << shift;
        if (byte >= 0x80) continue;
        return is_signed && byte >= 0x40 && shift + 7 < 64 ? number | UINT64_MAX << (shift + 7) : number;
    }
    malformed();
}

std::string Cursor::text() {
    std::string all;
    while (const uint64_t byte = fixed(1)) all += static_cast<char>(byte);
    return all;
}

Cursor Cursor::block(uint64_t bytes) {
    if (bytes > left()) malformed();
    const size_t begin = at_;
    at_ += static_cast<size_t>(bytes);
    return {*section_, begin, at_};
}

// A module has one unit.
Entries read_entries(const Section& info, const Section& abbreviations) {
    constexpr size_t kDeepest = 256;
    Cursor in(info, 0);
    in.block(6);  // the length and the version
    const std::map<uint64_t, Abbreviation> known = read_abbreviations({abbreviations, in.fixed(4)});
    in.fixed(1);  // the size of an address
    Entries entries;
    std::vector<Entry*> open;
    do {
        const uint64_t offset = in.at(), code = in.variable();
        if (code == 0 && !open.empty()) {
            open.pop_back();
            continue;
        }
        const auto found = known.find(code);
        if (found == known.end() || open.size() == kDeepest) malformed();
        Entry& entry = entries[offset] = {found->second.tag};
        for (const auto& [attribute, form] : found->second.attributes) entry.values[attribute] = read_value(in, form);
        if (!open.empty()) open.back()->children.push_back(offset);
        if (found->second.has_children) open.push_back(&entry);
    } while (!open.empty() && !in.done());
    return entries;
}

Location read_location(Cursor in) {
    constexpr uint64_t kLargestInRegisters = 128;
    Location made;
    uint64_t offset = 0;
    while (!in.done()) {
        const auto operation = static_cast<Operation>(in.fixed(1));
        const bool is_first = made.kind == Location::Kind::Unknown;
        if (operation == Operation::Register && (is_first || offset != 0)) {
            made.kind = Location::Kind::Registers;
            made.pieces.push_back({register_numbered(in.variable()), static_cast<uint32_t>(offset)});
        } else if (operation == Operation::Piece && !made.pieces.empty()) {
            const uint64_t bytes = in.variable();
            if (bytes > 8 || offset + bytes > kLargestInRegisters) return {};
            if (made.pieces.back().offset == offset) made.pieces.back().bytes = static_cast<uint32_t>(bytes);
            offset += bytes;
        } else if (operation == Operation::Address && is_first) {
            made = {.kind = Location::Kind::Memory, .symbol = std::string(in.name())};
            made.value = in.fixed(8);
        } else if (operation == Operation::Plus && made.kind == Location::Kind::Memory) {
            made.value += in.variable();
        } else if ((operation == Operation::Unsigned || operation == Operation::Signed) && is_first) {
            made = {.kind = Location::Kind::Constant, .value = in.variable(operation == Operation::Signed)};
        } else if (operation >= Operation::Zero && operation <= Operation::ThirtyOne && is_first) {
            made = {.kind = Location::Kind::Constant,
                    .value = static_cast<uint64_t>(operation) - static_cast<uint64_t>(Operation::Zero)};
        } else if (operation != Operation::IsValue || made.kind == Location::Kind::Memory) {
            return {};
        }
    }
    return made;
}

}  // namespace wb::ptx::dwarf
