#include "compile/translate/locations.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wb::compile::backend {
namespace {

size_t place_in(std::vector<std::string>& list, const std::string& item) {
    const auto index = static_cast<size_t>(std::ranges::find(list, item) - list.begin());
    if (index == list.size()) list.push_back(item);
    return index;
}

std::string with_octal_escapes(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const auto byte = static_cast<uint8_t>(c);
        escaped +=
            byte < ' ' || byte > '~' || c == '"' || c == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, c);
    }
    return escaped;
}

}  // namespace

ir::NodeId Locations::scope_of(ir::NodeId node) const {
    return metadata_.link(node, "file") != ir::kNoNode ? node : metadata_.link(node, "scope");
}

std::string Locations::position(ir::NodeId node) {
    const size_t file = place_in(files_, metadata_.text(metadata_.link(scope_of(node), "file"), "filename"));
    return fmt::format("{} {} {}", file + 1, metadata_.number(node, "line"), metadata_.number(node, "column"));
}

size_t Locations::inlined_function(ir::NodeId location) {
    ir::NodeId scope = scope_of(location);
    while (scope != ir::kNoNode && metadata_.link(scope, "unit") == ir::kNoNode) scope = metadata_.link(scope, "scope");
    return place_in(functions_, metadata_.text(scope, "name"));
}

const std::string& Locations::directives(ir::NodeId node) {
    if (const auto known = directives_.find(node); known != directives_.end()) return known->second;
    const ir::NodeId caller = metadata_.link(node, "inlinedAt");
    std::string text = caller == ir::kNoNode ? "" : directives(caller);
    if (metadata_.number(node, "line") == 0) return directives_[node] = text;
    const bool is_inlined = !text.empty() && metadata_.number(caller, "line") != 0;
    text += "\t.loc " + position(node);
    if (is_inlined)
        text += fmt::format(", function_name $L__name{}, inlined_at {}", inlined_function(node), position(caller));
    return directives_[node] = text + "\n";
}

std::string Locations::tables() const {
    std::string text;
    for (size_t i = 0; i < files_.size(); ++i)
        text += fmt::format(".file {} \"{}\"\n", i + 1, with_octal_escapes(files_[i]));
    if (functions_.empty()) return text;
    text += ".section .debug_str\n{\n";
    for (size_t i = 0; i < functions_.size(); ++i) {
        text += fmt::format("$L__name{}:\n.b8 ", i);
        for (const char c : functions_[i]) text += fmt::format("{},", static_cast<uint8_t>(c));
        text += "0\n";
    }
    return text + "}\n";
}

}  // namespace wb::compile::backend
