#include "compile/clang/weak_variables.hpp"

#include <algorithm>

#include "compile/translate/symbols.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// `start` begins with the end of the line before.
std::string replace_line(std::string& text, const std::string& start, const std::string& line) {
    const size_t at = text.find(start);
    if (at == std::string::npos) return {};
    std::string old = text.substr(at, text.find('\n', at + 1) - at);
    text.replace(at, old.size(), line);
    return old;
}

}  // namespace

WeakVariables::WeakVariables(std::string& llvm_text) {
    const std::string head = llvm_text.substr(0, llvm_text.find("\ndefine "));
    for (const ir::Variable& variable : ir::read(head).variables) {
        const backend::Space space = backend::space_numbered(variable.address_space);
        if ((space != backend::Space::Shared && space != backend::Space::Global) || !variable.flags.has("global") ||
            variable.flags.has("external"))
            continue;
        const bool is_quoted = head.find("\n@" + variable.name + " = ") == std::string::npos;
        const std::string start = fmt::format(fmt::runtime(is_quoted ? "\n@\"{}\" = " : "\n@{} = "), variable.name);
        const std::string definition =
            replace_line(llvm_text, start,
                         fmt::format("{}extern_weak addrspace({}) global {}, align {}", start, variable.address_space,
                                     variable.type->spelling, std::max<uint64_t>(variable.flags.align, 1)));
        // What its first value points to must not seem unused.
        if (std::ranges::count(definition, '@') > 1)
            replace_line(llvm_text, start, definition);
        else if (!definition.empty())
            definitions_[start] = definition;
    }
}

void WeakVariables::restore(std::string& llvm_text) const {
    for (const auto& [start, definition] : definitions_) replace_line(llvm_text, start, definition);
}

}  // namespace wb::compile
