// Parameters, calls and results, which all pass through .param variables.
#include <fmt/ranges.h>

#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

Operand parameter_at(const std::string& name) { return {.type = kPointer, .text = name, .space = Space::Param}; }

}  // namespace

void Translator::take_parameters() {
    for (size_t i = 0; i < function_.parameters.size(); ++i) {
        const ir::Value& parameter = function_.parameters[i];
        const Passed passed = Passed::of(parameter);
        const std::string name = parameter_name(function_, i);
        const Space space = facts_.space_of(parameter.name);
        Parts& parts = values_[parameter.name];
        if (!passed.in_memory) {
            parts = receive(passed, name, function_.is_kernel());
            if (parameter.type->kind == Scalar::Kind::Pointer) parts[0] = code_.settled(parts[0], space);
        } else if (space == Space::Param) {
            parts = {parameter_at(name)};
        } else {
            parts = {reserve(passed.type->bytes, passed.align)};
            copy({parts[0], passed.align}, {parameter_at(name), passed.align}, passed.type->bytes, passed.type);
        }
    }
}

Parts Translator::receive(const Passed& passed, const std::string& name, bool of_kernel) {
    if (passed.is_bytes()) return read({parameter_at(name), passed.align}, fields_of(*passed.type), false);
    const Operand value = read({parameter_at(name), 8}, {{passed.scalar(of_kernel)}}, false).front();
    return {value.type.is_integer() ? code_.resized(value, passed.type->bits) : value};
}

void Translator::send(const Passed& passed, const std::string& name, const Parts& parts, bool is_signed) {
    const Access to{parameter_at(name), passed.is_bytes() ? passed.align : 8};
    if (passed.in_memory) return copy(to, {parts[0], passed.align}, passed.type->bytes, passed.type);
    if (passed.is_bytes()) return write(to, fields_of(*passed.type), parts, false);
    const Scalar held = passed.scalar(false);
    write(to, {{held}}, {held.is_integer() ? code_.resized(parts[0], held.bits, is_signed) : parts[0]}, false);
}

// The arguments after the fixed ones lie in the caller's frame, each at its own alignment.
Operand Translator::pack_variadic(In in) {
    const std::span extra = std::span(in.operands).subspan(in.fixed_arguments);
    if (extra.empty()) return number(kPointer, 0);
    std::vector<uint64_t> offsets;
    uint64_t bytes = 0, align = 8;
    for (const ir::Value& argument : extra) {
        const Passed passed = Passed::of(argument);
        offsets.push_back((bytes + passed.align - 1) / passed.align * passed.align);
        bytes = offsets.back() + passed.type->bytes;
        align = std::max(align, passed.align);
    }
    Operand packed = reserve(bytes, align);
    for (size_t i = 0; i < extra.size(); ++i) {
        const Passed passed = Passed::of(extra[i]);
        const Access to{packed.plus(static_cast<int64_t>(offsets[i])), passed.align};
        if (passed.in_memory)
            copy(to, {scalar_of(extra[i]), passed.align}, passed.type->bytes, passed.type);
        else
            write(to, fields_of(*passed.type), parts_of(extra[i]), false);
    }
    return packed;
}

Parts Translator::call(In in) {
    if (in.flags.has("asm")) return assembly(in);
    const bool is_direct = in.callee.kind == ir::Value::Kind::Global;
    if (is_direct && in.callee.name.starts_with("llvm.")) return intrinsic(in);

    // Whatever may be refused comes before the brace.
    std::vector<Parts> arguments;
    for (size_t i = 0; i < std::min(in.operands.size(), in.fixed_arguments); ++i)
        arguments.push_back(parts_of(in.operands[i]));
    const std::optional<Operand> packed =
        in.fixed_arguments != SIZE_MAX ? std::optional(pack_variadic(in)) : std::nullopt;
    const Operand callee =
        is_direct ? symbols_.address_of(in.callee.name) : code_.in_register(code_.settled(scalar_of(in.callee)));
    const Passed result{in.type, in.type->align};
    const bool returns = in.type->kind != Scalar::Kind::Void;
    fields_of(*in.type);

    code_.verbatim("{");
    std::vector<std::string> names, forms;
    const auto pass = [&](const Passed& passed, const Parts& parts, bool is_signed) {
        names.push_back(fmt::format("param{}", names.size()));
        forms.push_back(passed.declaration("_"));
        code_.run("{}", passed.declaration(names.back()));
        send(passed, names.back(), parts, is_signed);
    };
    for (size_t i = 0; i < arguments.size(); ++i)
        pass(Passed::of(in.operands[i]), arguments[i], in.operands[i].flags.has("signext"));
    if (packed) pass({in.callee.type, 8}, {*packed}, false);
    if (returns) code_.run("{}", result.declaration("retval0"));
    if (!is_direct)
        code_.run("prototype: .callprototype ({}) _ ({})", returns ? result.declaration("_") : "",
                  fmt::join(forms, ", "));
    code_.run("call{} {}{}, ({}){}", is_direct ? ".uni" : "", returns ? "(retval0), " : "", callee,
              fmt::join(names, ", "), is_direct ? "" : ", prototype");
    Parts parts = returns ? receive(result, "retval0", false) : Parts{};
    code_.verbatim("}");
    return parts;
}

// A function of the mathematics library, whose result has the type of its first argument.
Operand Translator::call_library(const std::string& name, const Parts& arguments) {
    const Scalar type = arguments.front().type;
    std::vector<std::string> names, forms;
    code_.verbatim("{");
    for (const Operand& argument : arguments) {
        names.push_back(fmt::format("param{}", names.size()));
        forms.push_back(fmt::format(".param .b{} {}", argument.type.bits, names.back()));
        code_.run("{}", forms.back());
        write({parameter_at(names.back()), 8}, {{argument.type}}, {argument}, false);
    }
    symbols_.declare(
        name, fmt::format(".extern .func (.param .b{} result) {}({});", type.bits, name, fmt::join(forms, ", ")));
    code_.run(".param .b{} retval0", type.bits);
    code_.run("call.uni (retval0), {}, ({})", name, fmt::join(names, ", "));
    Operand result = read({parameter_at("retval0"), 8}, {{type}}, false).front();
    code_.verbatim("}");
    return result;
}

}  // namespace wb::compile::backend
