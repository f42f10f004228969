#include "ptx/declared_arrays.hpp"

#include <bit>
#include <set>

#include "ptx/debug_info.hpp"

namespace wb::ptx {
namespace {

constexpr size_t kDeepestNesting = 8;

void add_scalars(const DebugInfo& info, TypeId id, std::set<std::pair<TypeId, size_t>>& seen,
                 std::set<std::optional<Scalar>>& found, size_t depth = 0) {
    using enum SourceType::Kind;
    if (depth > kDeepestNesting || !seen.emplace(id, depth).second) return;
    const SourceType& type = info.plain(id);
    const bool is_whole = type.kind == Signed || type.kind == Unsigned || type.kind == Boolean || type.kind == Pointer;
    if (type.kind == Array)
        add_scalars(info, type.element, seen, found, depth + 1);
    else if (type.kind == Struct)
        for (const SourceType::Member& member : type.members) add_scalars(info, member.type, seen, found, depth + 1);
    else if (type.kind == Real && (type.bytes == 4 || type.bytes == 8))
        found.insert(type.bytes == 4 ? Scalar::Float : Scalar::Double);
    else if (is_whole && std::has_single_bit(type.bytes) && type.bytes <= 8)
        found.insert(static_cast<Scalar>(2 * std::countr_zero(type.bytes) + (type.kind == Signed ? 0 : 1)));
    else
        found.insert(std::nullopt);
}

std::optional<DeclaredArray> shape_of(const DebugInfo& info, TypeId type) {
    DeclaredArray made;
    for (; info.plain(type).kind == SourceType::Kind::Array; type = info.plain(type).element) {
        if (info.plain(type).count == 0 || made.dimensions.size() == kDeepestNesting) return std::nullopt;
        made.dimensions.push_back(static_cast<uint32_t>(info.plain(type).count));
    }
    made.element = info.plain(type).name;
    made.element_bytes = static_cast<uint32_t>(info.plain(type).bytes);
    std::set<std::pair<TypeId, size_t>> seen;
    std::set<std::optional<Scalar>> scalars;
    add_scalars(info, type, seen, scalars);
    if (scalars.size() == 1) made.scalar = *scalars.begin();
    return made.element_bytes == 0 ? std::nullopt : std::optional(made);
}

}  // namespace

std::string DeclaredArray::subscripts(int64_t byte) const {
    const auto take = [&](int64_t length) {
        const int64_t rest = (byte % length + length) % length;
        byte = (byte - rest) / length;
        return rest;
    };
    take(element_bytes);
    std::string text;
    for (size_t i = dimensions.size(); i-- > 0;)
        text.insert(0, "[" + std::to_string(i == 0 ? byte : take(dimensions[i])) + "]");
    return text;
}

DeclaredArrays declared_arrays(const Module& module, std::string_view kernel) {
    DeclaredArrays all;
    const Function* first = module.find(kernel);
    if (!module.debug_info || first == nullptr) return all;
    std::set<std::string_view> seen;
    for (std::vector<const Function*> pending = {first}; !pending.empty();) {
        const Function* function = pending.back();
        pending.pop_back();
        for (const Instruction& in : function->body)
            for (const Operand& operand : in.operands) {
                const std::string& name = operand.name;
                if (name.empty() || name.starts_with('%') || name.starts_with("__local_depot") ||
                    name.find("_param_") != std::string::npos || !seen.insert(name).second)
                    continue;
                if (const Function* callee = module.find(name)) pending.push_back(callee);
                const auto symbol = module.debug_info->symbols.find(name);
                if (symbol == module.debug_info->symbols.end()) continue;
                if (const auto shape = shape_of(*module.debug_info, symbol->second))
                    all.try_emplace(source_name(name), *shape);
            }
    }
    return all;
}

}  // namespace wb::ptx
