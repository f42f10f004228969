#include "compile/translate/debug_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace wb::compile::backend {

namespace dwarf = ptx::dwarf;

DebugTables::DebugTables(const ir::Module& module, std::string main_file)
    : module_(module), metadata_(module.metadata), main_file_(std::move(main_file)) {}

DebugTables::Place DebugTables::in_registers(const Parts& registers) {
    Place place;
    for (size_t i = 0; i < registers.size(); ++i) {
        uint64_t name = 0;
        for (const char c : registers[i].text) name = name << 8 | static_cast<uint8_t>(c);
        place.add(dwarf::Operation::Register, name);
        if (registers.size() > 1) place.add(dwarf::Operation::Piece, registers[i].type.bytes());
    }
    return place;
}

DebugTables::Place DebugTables::in_memory(std::string symbol, uint64_t offset) {
    Place place{std::move(symbol)};
    place.add(dwarf::Operation::Plus, offset);
    return place;
}

bool DebugTables::is_own(ir::NodeId node) const {
    return metadata_.text(metadata_.link(node, "file"), "filename") == main_file_;
}

DebugTables::Scope DebugTables::scope_of(ir::NodeId location) const {
    return {metadata_.link(location, "scope"), metadata_.link(location, "inlinedAt")};
}

DebugTables::Scope DebugTables::parent_of(Scope scope) const {
    return is_function(scope) ? scope_of(scope.inlined_at)
                              : Scope{metadata_.link(scope.node, "scope"), scope.inlined_at};
}

bool DebugTables::begin_function(const ir::Function& function) {
    function_ = &function;
    marks_.clear();
    scopes_.clear();
    return is_own(function.subprogram);
}

std::string DebugTables::mark(size_t block, ir::NodeId location) {
    const Scope scope = location == ir::kNoNode ? Scope{function_->subprogram} : scope_of(location);
    if (!marks_.empty() && marks_.back().block == block && marks_.back().scope == scope) return "";
    return marks_.emplace_back(Mark{block, scope, fmt::format("$L__scope{}", labels_++)}).label;
}

DebugTables::EntryId DebugTables::entry_of(Scope scope) {
    if (scope.node == ir::kNoNode) return DwarfWriter::kUnit;
    if (const auto known = scopes_.find(scope); known != scopes_.end()) return known->second;
    const EntryId entry =
        out_.add(entry_of(parent_of(scope)), !is_function(scope)               ? dwarf::Tag::Block
                                             : scope.inlined_at == ir::kNoNode ? dwarf::Tag::Function
                                                                               : dwarf::Tag::InlinedCall);
    if (is_function(scope)) {
        out_.text(entry, dwarf::Attribute::Name, metadata_.text(scope.node, "name"));
        out_.number(entry, dwarf::Attribute::File, is_own(scope.node) ? 1 : 0);
        scopes_of_statics_[scope.node] = entry;
    }
    return scopes_[scope] = entry;
}

// A scope reaches from the first of its instructions to the last, in the order in which the blocks are printed.
std::string DebugTables::end_function(const std::map<std::string, Place>& places) {
    const std::string end = mark(SIZE_MAX, ir::kNoNode);
    std::ranges::stable_sort(marks_, {}, &Mark::block);
    std::map<Scope, std::pair<size_t, size_t>> ranges;
    for (size_t i = 0; i + 1 < marks_.size(); ++i)
        for (Scope scope = marks_[i].scope; scope.node != ir::kNoNode; scope = parent_of(scope))
            ranges.try_emplace(scope, i, i).first->second.second = i + 1;
    for (const auto& [scope, range] : ranges) {
        out_.label(entry_of(scope), dwarf::Attribute::Begin, marks_[range.first].label);
        out_.label(entry_of(scope), dwarf::Attribute::End, marks_[range.second].label);
    }
    for (const auto& [name, variable, location] : function_->declarations) {
        const Scope scope{metadata_.link(variable, "scope"), metadata_.link(location, "inlinedAt")};
        if (places.contains(name) && ranges.contains(scope) && is_own(variable))
            add_variable(entry_of(scope), variable, places.at(name));
    }
    return end;
}

void DebugTables::add_variable(EntryId scope, ir::NodeId variable, Place place) {
    const EntryId entry =
        out_.add(scope, metadata_.number(variable, "arg") != 0 ? dwarf::Tag::Parameter : dwarf::Tag::Variable);
    out_.text(entry, dwarf::Attribute::Name, metadata_.text(variable, "name"));
    out_.number(entry, dwarf::Attribute::File, is_own(variable) ? 1 : 0);
    out_.number(entry, dwarf::Attribute::Line, metadata_.number(variable, "line"));
    out_.expression(entry, dwarf::Attribute::Location, std::move(place));
    give_type(entry, metadata_.link(variable, "type"));
}

void DebugTables::give_type(EntryId user, ir::NodeId type) {
    if (type == ir::kNoNode) return;
    const auto known = types_.find(type);
    out_.link(user, dwarf::Attribute::Type, known != types_.end() ? known->second : add_type(type));
}

DebugTables::EntryId DebugTables::add_type(ir::NodeId type) {
    using enum dwarf::Tag;
    static const std::map<std::string_view, dwarf::Tag> tags = {{"DW_TAG_array_type", Array},
                                                                {"DW_TAG_class_type", Class},
                                                                {"DW_TAG_structure_type", Struct},
                                                                {"DW_TAG_union_type", Union},
                                                                {"DW_TAG_enumeration_type", Enumeration},
                                                                {"DW_TAG_pointer_type", Pointer},
                                                                {"DW_TAG_reference_type", Reference},
                                                                {"DW_TAG_rvalue_reference_type", RvalueReference},
                                                                {"DW_TAG_typedef", Typedef},
                                                                {"DW_TAG_const_type", Const},
                                                                {"DW_TAG_volatile_type", Volatile},
                                                                {"DW_TAG_restrict_type", Restrict}};
    const auto tag = tags.find(metadata_.token(type, "tag"));
    const std::string_view encoding = metadata_.token(type, "encoding");
    const EntryId entry = types_[type] = out_.add(DwarfWriter::kUnit, tag != tags.end()  ? tag->second
                                                                      : encoding.empty() ? Typedef
                                                                                         : Base);
    out_.text(entry, dwarf::Attribute::Name, metadata_.text(type, "name"));
    out_.number(entry, dwarf::Attribute::Bytes, metadata_.number(type, "size") / 8);
    if (!encoding.empty())
        out_.number(entry, dwarf::Attribute::Encoding,
                    static_cast<uint64_t>(encoding == "DW_ATE_boolean"            ? dwarf::Encoding::Boolean
                                          : encoding == "DW_ATE_float"            ? dwarf::Encoding::Real
                                          : encoding.starts_with("DW_ATE_signed") ? dwarf::Encoding::Signed
                                                                                  : dwarf::Encoding::Unsigned));
    if (metadata_.token(type, "flags") == "DIFlagVector") out_.number(entry, dwarf::Attribute::Vector, 1);
    give_type(entry, metadata_.link(type, "baseType"));
    for (const ir::NodeId part : metadata_.items(metadata_.link(type, "elements"))) add_part(entry, part);
    return entry;
}

void DebugTables::add_part(EntryId whole, ir::NodeId part) {
    const auto number = [&](std::string_view field) {
        const std::string_view text = metadata_.token(part, field);
        int64_t value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return static_cast<uint64_t>(value);
    };
    const std::string_view kind = metadata_.kind(part), tag = metadata_.token(part, "tag");
    if (kind == "!DISubrange")
        return out_.number(out_.add(whole, dwarf::Tag::Subrange), dwarf::Attribute::Count, number("count"));
    const bool is_member = (tag == "DW_TAG_member" && number("size") != 0) || tag == "DW_TAG_inheritance";
    if (!is_member && kind != "!DIEnumerator") return;
    const EntryId entry = out_.add(whole, is_member ? dwarf::Tag::Member : dwarf::Tag::Enumerator);
    out_.text(entry, dwarf::Attribute::Name, metadata_.text(part, "name"));
    if (!is_member) return out_.number(entry, dwarf::Attribute::Constant, number("value"));
    out_.number(entry, dwarf::Attribute::BitOffset, number("offset"));
    // Only a bit field has both.
    if (tag == "DW_TAG_member" && !metadata_.token(part, "extraData").empty())
        out_.number(entry, dwarf::Attribute::Bits, number("size"));
    give_type(entry, metadata_.link(part, "baseType"));
}

std::string DebugTables::sections(const Symbols& symbols) {
    for (const ir::Variable& each : module_.variables) {
        const ir::NodeId variable = metadata_.link(each.declaration, "var");
        if (variable == ir::kNoNode || !symbols.is_needed(each.name) || metadata_.text(variable, "name").empty())
            continue;
        const auto scope = scopes_of_statics_.find(metadata_.link(variable, "scope"));
        add_variable(scope != scopes_of_statics_.end() ? scope->second : DwarfWriter::kUnit, variable,
                     {ptx_name(each.name)});
    }
    return out_.sections();
}

}  // namespace wb::compile::backend
