#include "signature/pointer_use.hpp"

#include <algorithm>
#include <set>

namespace wb::signature {
namespace {

using Form = ptx::Operand::Form;

// Follows the address in one parameter, or that of one variable, through the instructions that can carry an address, in
// any order.
PointerUse follow(const ptx::Function& kernel, const ptx::Variable& parameter, PointerUse use = {}) {
    static const std::set<std::string_view> carriers = {"mov", "cvta", "add", "sub", "selp", "mad"};
    std::set<std::string> derived;
    if (parameter.space != ptx::StateSpace::Param) derived.insert(parameter.name);
    std::map<std::string, uint64_t> multiples;
    for (size_t known = SIZE_MAX; known != derived.size();) {
        known = derived.size();
        for (const ptx::Instruction& in : kernel.body) {
            const std::vector<ptx::Operand>& o = in.operands;
            const auto is_derived = [&](size_t i) { return i < o.size() && derived.contains(o[i].key); };
            if (in.opcode == "cp") {  // memcpy_async, which moves bytes of no type
                use.written |= is_derived(0);
                use.read |= is_derived(1);
                use.addressed |= is_derived(0) || is_derived(1);
            }
            if (o.size() < 2 || in.types().empty()) continue;
            const size_t at = o[0].form == Form::Address ? 0 : 1;
            use.written |= at == 0 && (is_derived(0) || is_derived(1));
            if (o[at].form == Form::Address && in.has("param")) {
                if (at == 1 && o[1].key == parameter.key && in.types().front().bytes == 8) derived.insert(o[0].key);
                use.read |= at == 0 && is_derived(1);
            } else if (o[at].form == Form::Address && is_derived(at)) {
                use.addressed = true;
                use.element = in.types().front();
                use.read |= in.opcode.starts_with("ld");
                use.atomic |= in.opcode == "atom" || in.opcode == "red";
                use.written |= use.atomic;
            } else if ((in.opcode == "mul" || in.opcode == "shl") && o.back().form == Form::Integer) {
                multiples[o[0].key] = in.opcode == "mul" ? o.back().bits : uint64_t{1} << o.back().bits % 64;
            } else if (carriers.contains(in.opcode) &&
                       (is_derived(in.opcode == "mad" ? o.size() - 1 : 1) ||
                        ((in.opcode == "selp" || (in.opcode == "add" && parameter.space != ptx::StateSpace::Param)) &&
                         is_derived(2)))) {
                derived.insert(o[0].key);
                if (in.opcode == "add" && use.stride == 0) use.stride = multiples[o.back().key];
            }
        }
    }
    return use;
}

}  // namespace

std::vector<PointerUse> pointer_uses(const ptx::Function& kernel) {
    std::vector<PointerUse> uses;
    uses.reserve(kernel.parameters.size());
    for (const ptx::Variable& parameter : kernel.parameters) uses.push_back(follow(kernel, parameter));
    return uses;
}

PointerUse variable_use(const ptx::Module& module, const ptx::Function& kernel, const ptx::Variable& variable) {
    PointerUse use;
    const auto names_it = [&](const ptx::Instruction& in) {
        return std::ranges::count(in.operands, variable.name, &ptx::Operand::key) != 0;
    };
    for (const ptx::Function& function : module.functions)
        if ((&function == &kernel || !function.is_kernel) && std::ranges::any_of(function.body, names_it))
            use = follow(function, variable, use);
    return use;
}

}  // namespace wb::signature
