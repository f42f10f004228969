// The intrinsics that stand for one PTX instruction each, and are named much as it is.
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

struct NvvmRule {
    RE2 name;
    const char* opcode;  // with the groups of the name
    bool has_effect = false;
};

const std::deque<NvvmRule>& nvvm_rules() {
    static const std::deque<NvvmRule> rules = [] {
        std::deque<NvvmRule> all;
        const auto acts = [&](const char* name, const char* opcode) { all.emplace_back(name, opcode, true); };
        const auto computes = [&](const char* name, const char* opcode) { all.emplace_back(name, opcode, false); };
        acts(R"(barrier\.cta\.sync\.aligned\.(?:all|count))", "bar.sync");
        acts(R"(barrier\.cta\.sync\.(?:all|count))", "barrier.sync");
        acts(R"(barrier\.cta\.red\.popc\.aligned\.(?:all|count))", "bar.red.popc.u32");
        acts(R"(barrier\.cta\.red\.(and|or)\.aligned\.(?:all|count))", R"(bar.red.\1.pred)");
        acts(R"(bar\.warp\.sync|membar\.(?:cta|gl|sys)|exit)", R"(\0)");
        acts(R"(shfl\.sync\.(\w+)\.[if]32p?)", R"(shfl.sync.\1.b32)");
        acts(R"(vote\.(all|any|uni)\.sync)", R"(vote.sync.\1.pred)");
        acts(R"(vote\.ballot\.sync)", "vote.sync.ballot.b32");
        acts(R"(match\.(any|all)\.sync\.i(32|64)p?)", R"(match.\1.sync.b\2)");
        acts(R"(redux\.sync\.(add|min|max))", R"(\0.s32)");
        acts(R"(redux\.sync\.u(min|max))", R"(redux.sync.\1.u32)");
        acts(R"(redux\.sync\.(and|or|xor))", R"(\0.b32)");
        acts("activemask", "activemask.b32");
        acts("nanosleep", "nanosleep.u32");
        computes(R"(isspacep\.(global|shared|local|const))", R"(\0)");
        computes("prmt|fns", R"(\0.b32)");
        computes(R"(mul24\.i)", "mul24.lo.s32");
        computes(R"(mul24\.ui)", "mul24.lo.u32");
        computes(R"(mulhi\.i)", "mul.hi.s32");
        computes(R"(mulhi\.ui)", "mul.hi.u32");
        computes(R"(mulhi\.ll)", "mul.hi.s64");
        computes(R"(mulhi\.ull)", "mul.hi.u64");
        computes(R"(sad\.i)", "sad.s32");
        computes(R"(sad\.ui)", "sad.u32");
        computes(R"(saturate\.f)", "cvt.sat.f32.f32");
        computes(R"(sqrt\.f)", "sqrt.rn.f32");
        computes(R"(((?:add|mul|div|fma|rcp|sqrt|rsqrt|ex2|lg2|sin|cos)\.(?:r[nzmp]|approx)(?:\.ftz)?)\.f(?:32)?)",
                 R"(\1.f32)");
        computes(R"(((?:add|mul|div|fma|rcp|sqrt|rsqrt)\.(?:r[nzmp]|approx)(?:\.ftz)?)\.d)", R"(\1.f64)");
        return all;
    }();
    return rules;
}

// Such as d2ll.rn. Empty for any other name.
std::string conversion_opcode(const std::string& name) {
    static const RE2 conversion(R"((u?i|u?ll|f|d)2(u?i|u?ll|f|d)(\.r[nzmp])(\.ftz)?)");
    static const std::map<std::string, std::string> types = {{"i", "s32"},   {"ui", "u32"}, {"ll", "s64"},
                                                             {"ull", "u64"}, {"f", "f32"},  {"d", "f64"}};
    std::string from, to, rounding, flush;
    if (!RE2::FullMatch(name, conversion, &from, &to, &rounding, &flush)) return {};
    return fmt::format("cvt{}{}{}.{}.{}", rounding, types.at(to).starts_with('f') ? "" : "i", flush, types.at(to),
                       types.at(from));
}

}  // namespace

Parts Translator::nvvm_intrinsic(In in, const std::string& name) {
    constexpr std::string_view kSpecial = "read.ptx.sreg.";
    Parts results = fresh(*in.type);
    if (name.starts_with(kSpecial)) {
        std::string special = name == "read.ptx.sreg.warpsize" ? "WARP_SZ" : "%" + name.substr(kSpecial.size());
        RE2::Replace(&special, R"(lanemask\.)", "lanemask_");
        code_.compute(results, fmt::format("mov.{} {}, {};", results.at(0).type.name('u'), results[0], special));
        return results;
    }
    if (const std::string opcode = conversion_opcode(name); !opcode.empty())
        return {code_.make(results.at(0).type, opcode, {code_.in_register(scalar_of(in.operands.at(0)))})};
    for (const NvvmRule& rule : nvvm_rules()) {
        std::string opcode;
        if (!RE2::FullMatch(name, rule.name) || !RE2::Extract(name, rule.name, rule.opcode, &opcode)) continue;
        std::vector<std::string> operands;
        if (!results.empty()) operands.push_back(fmt::format("{}", fmt::join(results, "|")));
        for (const ir::Value& argument : in.operands) {
            const Operand value = code_.settled(scalar_of(argument));
            operands.push_back(
                (value.type.is_predicate() || value.type.is_pointer() ? code_.in_register(value) : value).text);
        }
        // The mask of lanes is the intrinsic's first argument and the instruction's last, but for a reduction.
        if (name.starts_with("shfl") || name.starts_with("vote") || name.starts_with("match"))
            std::rotate(operands.begin() + 1, operands.begin() + 2, operands.end());
        code_.compute(rule.has_effect ? Parts{} : results, fmt::format("{} {};", opcode, fmt::join(operands, ", ")));
        return results;
    }
    throw Unknown(in.callee.name);
}

}  // namespace wb::compile::backend
