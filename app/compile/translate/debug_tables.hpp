// Turns the IR's types, scopes and variables into DWARF, so that the stepping build describes them as nvcc's -G does.
#pragma once

#include "compile/translate/dwarf_writer.hpp"
#include "compile/translate/symbols.hpp"

namespace wb::compile::backend {

class DebugTables {
public:
    using Place = DwarfWriter::Expression;

    DebugTables(const ir::Module& module, std::string main_file);

    // False for a function that is not in the learner's file, which is then left out.
    bool begin_function(const ir::Function& function);
    // The label to put before an instruction of `block` that has this location. Empty if the scope stays the same.
    std::string mark(size_t block, ir::NodeId location);
    // Returns the label for the end of the function.
    std::string end_function(const std::map<std::string, Place>& places);

    std::string sections(const Symbols& symbols);

    static Place in_registers(const Parts& registers);
    static Place in_memory(std::string symbol, uint64_t offset);

private:
    using EntryId = DwarfWriter::EntryId;
    struct Scope {
        ir::NodeId node = ir::kNoNode, inlined_at = ir::kNoNode;

        auto operator<=>(const Scope&) const = default;
    };
    struct Mark {
        size_t block = 0;
        Scope scope;
        std::string label;
    };

    bool is_own(ir::NodeId node) const;
    bool is_function(Scope scope) const { return metadata_.kind(scope.node) == "!DISubprogram"; }
    Scope scope_of(ir::NodeId location) const;
    Scope parent_of(Scope scope) const;
    EntryId entry_of(Scope scope);
    void add_variable(EntryId scope, ir::NodeId variable, Place place);
    void give_type(EntryId user, ir::NodeId type);
    EntryId add_type(ir::NodeId type);
    void add_part(EntryId whole, ir::NodeId part);

    const ir::Module& module_;
    const ir::Metadata& metadata_;
    std::string main_file_;
    DwarfWriter out_;
    std::map<ir::NodeId, EntryId> types_;
    std::map<ir::NodeId, EntryId> scopes_of_statics_;
    size_t labels_ = 0;

    // Of the function that is being translated.
    const ir::Function* function_ = nullptr;
    std::vector<Mark> marks_;
    std::map<Scope, EntryId> scopes_;
};

}  // namespace wb::compile::backend
