// Floating-point arithmetic. Approximate instructions (.approx, .full) are computed exactly, so they can differ from
// the hardware within the error that the PTX manual allows it.
#include "engine/cpu/decode/floats.hpp"

namespace wb::cpu {
namespace {

// `of` rounds to nearest, and `rounded` is for the instructions that have other modes too.
struct Add {
    template <class T>
    static T rounded(T a, T b, Rounding mode) {
        return canonical(rounded_fma(a, T{1}, b, mode));
    }
    template <class T>
    static T of(T a, T b) {
        return canonical(a + b);
    }
};
struct Subtract {
    template <class T>
    static T rounded(T a, T b, Rounding mode) {
        return Add::rounded(a, -b, mode);
    }
    template <class T>
    static T of(T a, T b) {
        return canonical(a - b);
    }
};
struct Multiply {
    // Adding a zero of the product's own sign changes nothing.
    template <class T>
    static T rounded(T a, T b, Rounding mode) {
        return canonical(rounded_fma(a, b, std::copysign(T{0}, a * b), mode));
    }
    template <class T>
    static T of(T a, T b) {
        return canonical(a * b);
    }
};
struct Divide {
    template <class T>
    static T rounded(T a, T b, Rounding mode) {
        return canonical(rounded_quotient(a, b, mode));
    }
    template <class T>
    static T of(T a, T b) {
        return canonical(a / b);
    }
};
struct Fused {
    template <class T>
    static T rounded(T a, T b, T c, Rounding mode) {
        return canonical(rounded_fma(a, b, c, mode));
    }
    template <class T>
    static T of(T a, T b, T c) {
        if constexpr (sizeof(T) == 4 && !simd::kHasFma) return canonical(static_cast<T>(fused_to_odd(a, b, c)));
        return canonical(std::fma(a, b, c));
    }
};
// For 16-bit types.
struct FusedToOdd {
    template <class T>
    static T of(T a, T b, T c) {
        return static_cast<T>(fused_to_odd(a, b, c));
    }
};
struct Negate {
    template <class T>
    static T of(T a) {
        return canonical(-a);
    }
};
struct Magnitude {
    template <class T>
    static T of(T a) {
        return canonical(std::fabs(a));
    }
};
struct CopySign {
    template <class T>
    static T of(T sign, T a) {
        return std::copysign(a, sign);
    }
};
struct Reciprocal {
    template <class T>
    static T rounded(T a, Rounding mode) {
        return Divide::rounded(T{1}, a, mode);
    }
    template <class T>
    static T of(T a) {
        return canonical(1 / a);
    }
};
struct Root {
    template <class T>
    static T rounded(T a, Rounding mode) {
        return canonical(rounded_root(a, mode));
    }
    template <class T>
    static T of(T a) {
        return canonical(std::sqrt(a));
    }
};
struct ReciprocalRoot {
    template <class T>
    static T of(T a) {
        return canonical(static_cast<T>(1 / std::sqrt(double{a})));
    }
};
struct Sine {
    template <class T>
    static T of(T a) {
        return canonical(std::sin(a));
    }
};
struct Cosine {
    template <class T>
    static T of(T a) {
        return canonical(std::cos(a));
    }
};
struct Tanh {
    template <class T>
    static T of(T a) {
        return canonical(std::tanh(a));
    }
};
struct Log2 {
    template <class T>
    static T of(T a) {
        return canonical(std::log2(a));
    }
};
struct Exp2 {
    template <class T>
    static T of(T a) {
        return canonical(std::exp2(a));
    }
};

// A NaN loses to a number unless `KeepsNaN`, and -0 is less than +0.
template <bool Largest, bool KeepsNaN>
struct Extreme {
    template <class T>
    static T of(T a, T b) {
        if (KeepsNaN && std::isunordered(a, b)) return canonical(a + b);
        const bool a_is_less = a < b || (a == b && std::signbit(a));
        return canonical(std::isnan(b) || (!std::isnan(a) && a_is_less != Largest) ? a : b);
    }
};

// div.approx multiplies by a reciprocal, which is flushed to zero for divisors above 2^126.
struct DivideFast {
    template <class T>
    static T of(T a, T b) {
        return canonical(std::fabs(b) > T{0x1p126} ? a * std::copysign(T{0}, b) : a / b);
    }
};

template <class F, bool Hot, size_t Sources>
Slot computed(Decoder& d, const std::array<Slot, Sources>& packed) {
    const ptx::Type type = d.type();
    if (d.instruction().types().size() != 1) d.refuse();  // mixed precision
    d.ignore({"approx", "full"});
    const Rounding mode = take_rounding(d);
    constexpr bool kHasModes = requires { &F::template rounded<float>; };
    if (mode != Rounding::Nearest && (!kHasModes || (type != kF32 && type != kF64))) d.refuse();
    const auto compute = [&](bool upper) {
        std::array<Slot, Sources> values{};
        for (size_t i = 0; i < Sources; ++i) values[i] = unpack_float(d, packed[i], type, upper);
        const Slot value = with_float(type, [&]<class T>(T) {
            return std::apply(
                [&](auto... slots) {
                    if constexpr (kHasModes) {
                        if (mode != Rounding::Nearest) {
                            if constexpr (std::is_same_v<F, Fused> && sizeof(T) == 4)
                                return d.hot<&F::template rounded<T>>(slots..., rounding_slot(d, mode));
                            else
                                return d.cold<&F::template rounded<T>>(slots..., rounding_slot(d, mode));
                        }
                    }
                    if constexpr (Hot)
                        return d.hot<&F::template of<T>>(slots...);
                    else
                        return d.cold<&F::template of<T>>(slots...);
                },
                values);
        });
        return pack_float(d, value, type);
    };
    const Slot value = compute(false);
    return type.is_pair() ? join_halves(d, value, compute(true)) : value;
}

template <class F, bool Hot = false>
void arithmetic(Decoder& d) {
    std::array<Slot, arity(&F::template of<float>)> packed{};
    if (d.instruction().operands.size() != packed.size() + 1) d.refuse();
    for (size_t i = 0; i < packed.size(); ++i) packed[i] = d.arg(i + 1);
    d.result(computed<F, Hot>(d, packed));
}

void emit_fused(Decoder& d, const std::array<Slot, 3>& packed) {
    const bool narrow = d.type() != kF32 && d.type() != kF64;
    d.result(narrow ? computed<FusedToOdd, false>(d, packed) : computed<Fused, true>(d, packed));
}

void fused_rule(Decoder& d) { emit_fused(d, {d.arg(1), d.arg(2), d.arg(3)}); }

template <class T>
T flip(T value, T bits) {
    return value ^ bits;
}

Slot negated_if(Decoder& d, bool negates, Slot value) {
    if (!negates) return value;
    const ptx::Type type = d.type();
    const uint64_t signs = uint64_t{1} << (type.bytes * 8 - 1) | (type.is_pair() ? 0x8000 : 0);
    return d.with_word([&]<class T>(T) { return d.hot<flip<T>>(value, d.linker.constant(signs, type == kF64)); });
}

// A factor may be assigned again before the sum that needs it.
void multiply_floats(Decoder& d) {
    const ptx::Instruction& in = d.instruction();
    for (size_t i = 1; i <= 2 && d.fusions.is_fused(in); ++i)
        if (d.is_reassigned(d.operand(i)))
            d.emit({.run = d.type() == kF64 ? lanewise<convert<uint64_t, uint64_t>>
                                            : lanewise<convert<uint32_t, uint32_t>>,
                    .slot = {d.kept_factor(in, i), d.arg(i)}});
    if (d.fusions.is_absorbed(in) && !d.linker.program.options.stepping) return d.ignore({"ftz"});
    arithmetic<Multiply, true>(d);
}

template <class F>
void add_floats_rule(Decoder& d) {
    const Fusion* fusion = d.fusions.of(d.instruction());
    if (fusion == nullptr) return arithmetic<F, true>(d);
    const auto factor = [&](size_t index) {
        const ptx::Operand& source = fusion->product->operands[index];
        return d.is_reassigned(source) ? d.kept_factor(*fusion->product, index) : d.read(source, d.type());
    };
    emit_fused(d, {negated_if(d, fusion->negates_product, factor(1)), factor(2),
                   negated_if(d, fusion->negates_addend, d.arg(fusion->addend))});
}

// From sm_100 on there may be three values to choose from.
template <bool Largest>
void extreme_rule(Decoder& d) {
    Slot value = d.arg(1);
    for (size_t i = 2; i < std::max<size_t>(d.instruction().operands.size(), 3); ++i) {
        const std::array both = {value, d.arg(i)};
        value = d.take("NaN") ? computed<Extreme<Largest, true>, false>(d, both)
                              : computed<Extreme<Largest, false>, false>(d, both);
    }
    d.result(value);
}

// The tests in the order finite, infinite, number, notanumber, normal, subnormal.
template <class T>
bool passes(T a, uint32_t test) {
    const int kind = std::fpclassify(a);
    const std::array results = {
        std::isfinite(a),    kind == FP_INFINITE, kind != FP_NAN, kind == FP_NAN, kind == FP_NORMAL || kind == FP_ZERO,
        kind == FP_SUBNORMAL};
    return results[test];
}

void test_rule(Decoder& d) {
    const int test = d.take_one({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    if (test < 0) d.refuse();
    d.result(
        with_float(d.type(),
                   [&]<class T>(T) { return d.cold<passes<T>>(d.arg(1), d.constant(static_cast<uint32_t>(test))); }),
        kPredicate);
}

}  // namespace

const Rules& float_rules() {
    static const Rules rules = {
        {"add", add_floats_rule<Add>},
        {"sub", add_floats_rule<Subtract>},
        {"mul", multiply_floats},
        {"fma", fused_rule},
        {"mad", fused_rule},
        {"div", [](Decoder& d) { d.take("approx") ? arithmetic<DivideFast, true>(d) : arithmetic<Divide, true>(d); }},
        {"neg", arithmetic<Negate, true>},
        {"abs", arithmetic<Magnitude, true>},
        {"min", extreme_rule<false>},
        {"max", extreme_rule<true>},
        {"copysign", arithmetic<CopySign>},
        {"rcp", arithmetic<Reciprocal, true>},
        {"sqrt", arithmetic<Root, true>},
        {"rsqrt", arithmetic<ReciprocalRoot, true>},
        {"sin", arithmetic<Sine>},
        {"cos", arithmetic<Cosine>},
        {"tanh", arithmetic<Tanh>},
        {"lg2", arithmetic<Log2>},
        {"ex2", arithmetic<Exp2>},
        {"testp", test_rule},
    };
    return rules;
}

}  // namespace wb::cpu
