// Turns the IR's debug information into .loc and .file directives.
#pragma once

#include "compile/llvm/module.hpp"

namespace wb::compile::backend {

class Locations {
public:
    Locations(const ir::Metadata& metadata, const std::string& main_file) : metadata_(metadata), files_{main_file} {}

    // For a DILocation, with the calls that it was inlined at, or a DISubprogram. Empty if it has no line.
    const std::string& directives(ir::NodeId node);
    // What they refer to, for the end of the module.
    std::string tables() const;

private:
    std::string position(ir::NodeId node);
    ir::NodeId scope_of(ir::NodeId node) const;
    size_t inlined_function(ir::NodeId location);

    const ir::Metadata& metadata_;
    std::vector<std::string> files_, functions_;
    std::unordered_map<ir::NodeId, std::string> directives_;
};

}  // namespace wb::compile::backend
