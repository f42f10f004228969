// Calls of LLVM's intrinsic functions, by their names.
#include <re2/re2.h>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {

Parts Translator::intrinsic(In in) {
    static const RE2 overload(R"((\.(v\d+)?(i|f|bf|p)\d+)+$)");
    static const std::set<std::string_view> hints = {"assume",
                                                     "lifetime.start",
                                                     "lifetime.end",
                                                     "invariant.start",
                                                     "invariant.end",
                                                     "donothing",
                                                     "sideeffect",
                                                     "prefetch",
                                                     "fake.use",
                                                     "va_end",
                                                     "stacksave",
                                                     "stackrestore",
                                                     "experimental.noalias.scope.decl"};
    static const std::set<std::string_view> unchanged = {
        "expect",       "expect.with.probability", "launder.invariant.group", "strip.invariant.group",
        "canonicalize", "arithmetic.fence"};
    std::string name = in.callee.name.substr(std::string_view("llvm.").size());
    if (name.starts_with("nvvm.")) return nvvm_intrinsic(in, name.substr(std::string_view("nvvm.").size()));
    RE2::Replace(&name, overload, "");
    if (hints.contains(name)) return parts_of({.type = in.type});
    if (unchanged.contains(name)) return {code_.settled(scalar_of(in.operands[0]))};
    if (name == "is.constant") return {number(kPredicate, 0)};
    if (name == "objectsize") return {number(integer(in.type->bits), in.operands[1].integer() == 0 ? -1 : 0)};
    if (name == "ptrmask")
        return {code_.apply("and", 'b', {code_.settled(scalar_of(in.operands[0])), scalar_of(in.operands[1])})};
    if (name == "trap" || name == "debugtrap" || name == "ubsantrap") {
        code_.run("trap");
    } else if (name.starts_with("memcpy") || name == "memmove" || name == "memset" || name == "memset.inline") {
        copy_or_fill(in);
    } else if (name == "va_start" || name == "va_copy") {
        const Operand from = name == "va_copy" ? scalar_of(in.operands[1])
                                               : Operand{.type = kPointer,
                                                         .text = parameter_name(function_, function_.parameters.size()),
                                                         .space = Space::Param};
        copy({scalar_of(in.operands[0]), 8}, {from, 8}, 8, in.callee.type);
    } else if (std::optional<Parts> reals = real_intrinsic(in, name)) {
        return *reals;
    } else if (std::optional<Parts> integers = integer_intrinsic(in, name)) {
        return *integers;
    } else {
        throw Unknown(in.callee.name);
    }
    return {};
}

}  // namespace wb::compile::backend
