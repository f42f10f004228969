#include "compile/llvm/metadata.hpp"

#include "compile/llvm/lexer.hpp"

namespace wb::compile::ir {

std::string_view Metadata::token(NodeId node, std::string_view field) const {
    const auto found = nodes_.find(node);
    if (found == nodes_.end()) return {};
    for (Lexer in(found->second); !in.at_line_end();)
        if (in.take() == field && in.accept(":")) return in.take();
    return {};
}

std::string_view Metadata::kind(NodeId node) const {
    const auto found = nodes_.find(node);
    if (found == nodes_.end()) return {};
    for (Lexer in(found->second); !in.at_line_end(); in.take())
        if (in.peek().starts_with('!')) return in.peek();
    return {};
}

std::vector<NodeId> Metadata::items(NodeId list) const {
    std::vector<NodeId> all;
    const auto found = nodes_.find(list);
    if (found == nodes_.end()) return all;
    for (Lexer in(found->second); !in.at_line_end(); in.take())
        if (in.peek().size() > 1 && in.peek().starts_with('!'))
            all.push_back(static_cast<NodeId>(number_in(in.peek())));
    return all;
}

std::string Metadata::text(NodeId node, std::string_view field) const { return name_in(token(node, field)); }

uint32_t Metadata::number(NodeId node, std::string_view field) const {
    return static_cast<uint32_t>(number_in(token(node, field)));
}

NodeId Metadata::link(NodeId node, std::string_view field) const {
    const std::string_view found = token(node, field);
    return found.starts_with('!') ? static_cast<NodeId>(number_in(found)) : kNoNode;
}

}  // namespace wb::compile::ir
