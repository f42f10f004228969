// Floating-point arithmetic and comparisons, and LLVM's intrinsics for them.
#include "compile/translate/translator.hpp"

namespace wb::compile::backend {
namespace {

bool may_contract(const ir::Instruction& in) { return in.flags.has("contract") || in.flags.has("fast"); }

}  // namespace

// A float has more than twice a half's digits, so going through it rounds as the half's own instruction would.
Operand Translator::real_step(const std::string& opcode, const Parts& sources) {
    const Scalar type = sources[0].type, wide = !type.is_narrow_real() ? type : opcode == "fma.rn" ? kDouble : kFloat;
    Parts widened;
    for (const Operand& source : sources) widened.push_back(code_.converted_real(source, wide));
    if (opcode.starts_with("__nv_"))
        return code_.converted_real(call_library(opcode + (wide == kFloat ? "f" : ""), widened), type);
    return code_.converted_real(
        code_.apply(opcode.starts_with("cvt") ? opcode + "." + wide.name() : opcode, 'f', widened), type);
}

// As nvcc does: a product in the same block goes into the sum, and of two the one with fewer uses, or else the first.
std::optional<Parts> Translator::fused(In in) {
    const auto product_at = [&](size_t i) {
        const ir::Instruction* made = facts_.definition_of(in.operands[i]);
        const bool fits = made != nullptr && made->opcode == "fmul" && may_contract(*made) &&
                          facts_.block_of(*made) == facts_.block_of(in);
        return fits ? made : nullptr;
    };
    const auto uses = [&](size_t i) {
        return product_at(i) == nullptr ? SIZE_MAX : facts_.users_of(in.operands[i].name).size();
    };
    const size_t side = uses(1) < uses(0) ? 1 : 0;
    // Differences are left to the assembler.
    if (in.opcode != "fadd" || product_at(side) == nullptr || in.type->element().bits < 32) return std::nullopt;
    const std::vector<ir::Value>& factors = product_at(side)->operands;
    return each_element({.type = in.type, .operands = {factors[0], factors[1], in.operands[1 - side]}},
                        [&](const Parts& x) { return real_step("fma.rn", x); });
}

Parts Translator::real_arithmetic(In in) {
    if (optimised_ && may_contract(in) && in.opcode == "fadd")
        if (std::optional<Parts> parts = fused(in)) return *parts;
    std::string opcode = in.opcode == "frem" ? "__nv_fmod" : std::string(in.opcode.substr(1));
    // To name the rounding forbids the assembler to fuse.
    if (in.opcode == "fdiv" ||
        (in.opcode != "fneg" && in.opcode != "frem" && (!may_contract(in) || in.type->element().bits < 32)))
        opcode += ".rn";
    return each_element(in, [&](const Parts& x) { return real_step(opcode, x); });
}

Parts Translator::real_comparison(In in) {
    static const std::map<std::string_view, std::string_view> relations = {
        {"oeq", "eq"},  {"one", "ne"},  {"olt", "lt"},  {"ole", "le"},  {"ogt", "gt"},  {"oge", "ge"},  {"ord", "num"},
        {"ueq", "equ"}, {"une", "neu"}, {"ult", "ltu"}, {"ule", "leu"}, {"ugt", "gtu"}, {"uge", "geu"}, {"uno", "nan"}};
    return each_element(in, [&](const Parts& x) {
        const Scalar wide = x[0].type.is_narrow_real() ? kFloat : x[0].type;
        for (const std::string_view word : in.flags.words)
            if (relations.contains(word))
                return code_.compare(relations.at(word), 'f', code_.converted_real(x[0], wide),
                                     code_.converted_real(x[1], wide));
        return number(kPredicate, in.flags.has("true") ? 1 : 0);
    });
}

// The bits of `classes` stand for the two kinds of NaN, and then for the numbers from -infinity up to +infinity.
Operand Translator::is_in_class(const Operand& value, uint64_t classes) {
    const Scalar type = integer(value.type.bits);
    const uint32_t digits = value.type == kDouble                   ? 52
                            : value.type == kFloat                  ? 23
                            : value.type.kind == Scalar::Kind::Half ? 10
                                                                    : 7;
    const uint64_t sign = uint64_t{1} << (type.bits - 1), normal = uint64_t{1} << digits, infinity = sign - normal;
    const Operand bits = code_.reinterpreted(value, type),
                  size = code_.apply("and", 'b', {bits, literal(type, sign - 1)});
    Operand found = number(kPredicate, 0);
    const auto include = [&](const Operand& of, uint64_t from, uint64_t end) {
        const Operand inside =
            code_.compare("lt", 'u', code_.apply("sub", 's', {of, literal(type, from)}), literal(type, end - from));
        found = found.literal ? inside : code_.apply("or", 'b', {found, inside});
    };
    const std::array<uint64_t, 7> starts = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};
    for (size_t i = 0; i < 4; ++i) {
        if ((classes >> (6 + i) & 1) != 0) include(bits, starts[i], starts[i + 1]);
        if ((classes >> (5 - i) & 1) != 0) include(bits, sign + starts[i], sign + starts[i + 1]);
        if (i < 2 && (classes >> i & 1) != 0) include(size, starts[4 + i], starts[5 + i]);
    }
    return found;
}

std::optional<Parts> Translator::real_intrinsic(In in, const std::string& name) {
    static const std::map<std::string, std::string> opcodes = [] {
        std::map<std::string, std::string> all = {
            {"fabs", "abs"},          {"sqrt", "sqrt.rn"},      {"fma", "fma.rn"},    {"fmuladd", "fma.rn"},
            {"floor", "cvt.rmi"},     {"ceil", "cvt.rpi"},      {"trunc", "cvt.rzi"}, {"rint", "cvt.rni"},
            {"nearbyint", "cvt.rni"}, {"roundeven", "cvt.rni"}, {"minnum", "min"},    {"maxnum", "max"},
            {"minimumnum", "min"},    {"maximumnum", "max"}};
        for (const std::string_view each :
             split("round sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow", ' '))
            all.emplace(each, fmt::format("__nv_{}", each));
        return all;
    }();
    if (opcodes.contains(name)) return each_element(in, [&](const Parts& x) { return real_step(opcodes.at(name), x); });
    if (name == "copysign")
        return each_element(in, [&](const Parts& x) { return real_step("copysign", {x[1], x[0]}); });
    if (name == "is.fpclass") return each_element(in, [&](const Parts& x) { return is_in_class(x[0], *x[1].literal); });
    if (name == "minimum" || name == "maximum")
        return each_element(in, [&](const Parts& x) {
            const Operand a = code_.converted_real(x[0], kDouble), b = code_.converted_real(x[1], kDouble);
            return code_.choose(code_.compare("nan", 'f', a, b), real_step("add.rn", x),
                                real_step(name.substr(0, 3), x));
        });
    if ((name == "ldexp" || name == "powi") && in.type->element().bits >= 32)
        return each_element(
            in, [&](const Parts& x) { return call_library("__nv_" + name + (x[0].type == kFloat ? "f" : ""), x); });
    // PTX's conversion keeps to the integer's range, and gives 0 for a NaN but for 64 bits.
    if ((name == "fptosi.sat" || name == "fptoui.sat") && in.type->element().bits >= 8 &&
        std::has_single_bit(in.type->element().bits))
        return each_element(in, [&](const Parts& x) {
            const Scalar type = integer(in.type->element().bits);
            const Operand real = code_.converted_real(x[0], kDouble);
            return code_.choose(code_.compare("nan", 'f', real, real), number(type, 0),
                                code_.make(type, fmt::format("cvt.rzi.{}.f64", type.name_in_memory(name[4])), {real}));
        });
    return std::nullopt;
}

}  // namespace wb::compile::backend
