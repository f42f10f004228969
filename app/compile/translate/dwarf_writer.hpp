// A tree of DWARF's entries, and its two sections of PTX.
#pragma once

#include <string>
#include <vector>

#include "ptx/dwarf_codes.hpp"

namespace wb::compile::backend {

class DwarfWriter {
public:
    using Tag = ptx::dwarf::Tag;
    using Attribute = ptx::dwarf::Attribute;
    using EntryId = size_t;
    static constexpr EntryId kUnit = 0;

    struct Expression {
        std::string symbol;  // whose address comes first, if any
        std::vector<uint8_t> bytes;

        void add(ptx::dwarf::Operation operation, uint64_t operand);
    };

    EntryId add(EntryId parent, Tag tag);
    void number(EntryId entry, Attribute attribute, uint64_t value);
    void text(EntryId entry, Attribute attribute, const std::string& value);
    void label(EntryId entry, Attribute attribute, const std::string& name);
    void link(EntryId entry, Attribute attribute, EntryId to);
    void expression(EntryId entry, Attribute attribute, Expression value);

    std::string sections() const;

private:
    struct Field {
        Attribute attribute{};
        ptx::dwarf::Form form = ptx::dwarf::Form::Unsigned;
        uint64_t number = 0;
        Expression data;
    };
    struct Entry {
        Tag tag{};
        std::vector<Field> fields;
        std::vector<EntryId> children;
    };
    struct Output;

    void write(EntryId id, Output& out) const;

    std::vector<Entry> entries_ = {{Tag::Unit}};
};

}  // namespace wb::compile::backend
