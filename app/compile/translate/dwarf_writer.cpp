#include "compile/translate/dwarf_writer.hpp"

#include <fmt/ranges.h>

#include <map>

namespace wb::compile::backend {
namespace {

using DwarfForm = ptx::dwarf::Form;

template <class Number>
void add_leb128(std::vector<uint8_t>& bytes, Number number) {
    auto rest = static_cast<uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7) bytes.push_back(static_cast<uint8_t>(rest | 0x80));
    bytes.push_back(static_cast<uint8_t>(rest));
}

}  // namespace

struct DwarfWriter::Output {
    static constexpr size_t kHeaderBytes = 11;

    std::string text;
    size_t at = kHeaderBytes;
    std::vector<size_t> offsets;
    std::map<std::string, uint32_t> abbreviations;

    void bytes(const std::vector<uint8_t>& all) {
        if (!all.empty()) text += fmt::format(".b8 {}\n", fmt::join(all, ","));
        at += all.size();
    }
    void word(size_t size, const auto& value) {
        text += fmt::format(".b{} {}\n", 8 * size, value);
        at += size;
    }
};

void DwarfWriter::Expression::add(ptx::dwarf::Operation operation, uint64_t operand) {
    bytes.push_back(static_cast<uint8_t>(operation));
    add_leb128(bytes, operand);
}

DwarfWriter::EntryId DwarfWriter::add(EntryId parent, Tag tag) {
    entries_[parent].children.push_back(entries_.size());
    entries_.push_back({tag});
    return entries_.size() - 1;
}

void DwarfWriter::number(EntryId entry, Attribute attribute, uint64_t value) {
    Field& field = entries_[entry].fields.emplace_back(Field{attribute, DwarfForm::Unsigned});
    add_leb128(field.data.bytes, value);
}

void DwarfWriter::text(EntryId entry, Attribute attribute, const std::string& value) {
    Field& field = entries_[entry].fields.emplace_back(Field{attribute, DwarfForm::String});
    field.data.bytes.assign(value.begin(), value.end());
    field.data.bytes.push_back(0);
}

void DwarfWriter::label(EntryId entry, Attribute attribute, const std::string& name) {
    entries_[entry].fields.push_back({attribute, DwarfForm::Address, 0, {name}});
}

void DwarfWriter::link(EntryId entry, Attribute attribute, EntryId to) {
    entries_[entry].fields.push_back({attribute, DwarfForm::Reference4, to});
}

void DwarfWriter::expression(EntryId entry, Attribute attribute, Expression value) {
    entries_[entry].fields.push_back({attribute, DwarfForm::Block2, 0, std::move(value)});
}

void DwarfWriter::write(EntryId id, Output& out) const {
    const Entry& entry = entries_[id];
    std::vector<uint8_t> abbreviation, code;
    add_leb128(abbreviation, entry.tag);
    abbreviation.push_back(entry.children.empty() ? 0 : 1);
    for (const Field& field : entry.fields) {
        add_leb128(abbreviation, field.attribute);
        add_leb128(abbreviation, field.form);
    }
    const auto next = static_cast<uint32_t>(out.abbreviations.size() + 1);
    add_leb128(code, out.abbreviations.try_emplace({abbreviation.begin(), abbreviation.end()}, next).first->second);
    out.offsets[id] = out.at;
    out.bytes(code);
    for (const auto& [attribute, form, target, data] : entry.fields) {
        if (form == DwarfForm::Reference4) out.word(4, out.offsets[static_cast<size_t>(target)]);
        if (form == DwarfForm::Block2) {
            out.word(2, (data.symbol.empty() ? 0 : 9) + data.bytes.size());
            if (!data.symbol.empty()) out.bytes({static_cast<uint8_t>(ptx::dwarf::Operation::Address)});
        }
        if (!data.symbol.empty()) out.word(8, data.symbol);
        out.bytes(data.bytes);
    }
    for (const EntryId child : entry.children) write(child, out);
    if (!entry.children.empty()) out.bytes({0});
}

// The first pass finds the offsets that the links need.
std::string DwarfWriter::sections() const {
    Output first{.offsets = std::vector<size_t>(entries_.size())};
    write(kUnit, first);
    Output info{.offsets = first.offsets}, table;
    write(kUnit, info);
    for (const auto& [abbreviation, number] : info.abbreviations) {
        std::vector<uint8_t> row;
        add_leb128(row, number);
        row.insert(row.end(), abbreviation.begin(), abbreviation.end());
        row.insert(row.end(), {0, 0});
        table.bytes(row);
    }
    return fmt::format(
        ".section .debug_abbrev\n{{\n{}.b8 0\n}}\n"
        ".section .debug_info\n{{\n.b32 {}\n.b8 2,0\n.b32 .debug_abbrev\n.b8 8\n{}}}\n",
        table.text, info.at - 4, info.text);
}

}  // namespace wb::compile::backend
