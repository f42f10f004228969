#include "compile/clang/prelude_parts.hpp"

#include <re2/re2.h>

#include <array>
#include <set>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile {
namespace {

// A part is kept if the source matches. Case is ignored, so that clang can still suggest the name that was meant.
struct PreludePart {
    PreludePart(const char* part, const std::string& pattern) : name(part), words("(?i)" + pattern, RE2::Latin1) {}

    const char* name;
    RE2 words;
};

const auto& prelude_parts() {
    static const std::array<PreludePart, 17> parts = {{
        {"INTEGERS", R"(int(\d+|ptr|max|_\w+\d)_|(size|ptrdiff)_max)"},
        {"VECTORS", R"((char|short|int|long|float|double)[1-4](\b|_))"},
        {"EXTREMES", R"((min|max|abs)\b)"},
        {"MATHEMATICS",
         R"(\b(a?(sin|cos|tan)[h2]?|(sin|cos|sincos)(pi)?|r?(cbrt|sqrt|hypot|norm([34]d)?)|l*(round|rint)|pow|ceil|floor|)"
         R"((ld|fr)?exp(2|10|m1)?|i?log(2|10|1p|b)?|[lt]gamma|erfc?(inv|x)?|normcdf(inv)?|trunc|f(abs|dim|divide|ma|max|min|mod)|)"
         R"(modf|rem(ainder|quo)|nearbyint|nextafter|cyl_\w+|[jy][01n]|copysign|is(nan|inf|finite)|signbit|scalbl?n|nan)f?\b)"},
        {"ATOMICS", "atomic"},
        {"WARPS", "_sync\\b|syncwarp|syncthreads_|activemask|fence|shfl|ballot"},
        {"FLOAT_INTRINSICS", R"(\b__(\w*(f|_r[nzud]|int|double)\b|\w+_as_|isnan|finite|signbit))"},
        {"INTEGER_INTRINSICS", R"(\b__(popc|clz|ffs|brev|fns|byte_|funnel|u?(mul|sad|r?hadd)|dp[24]))"},
        {"MEMORY", R"(\b__(ld|st|is[gscl]|cvta))"},
        // Of cuda_fp16.h and cuda_bf16.h.
        {"HALF", "half|fp16"},
        {"NARROW_INTEGERS", R"((short|int|ll)(_r[nzud]|2half|2bfloat))"},
        {"NARROW_MATHEMATICS", R"(\b(h2?(ceil|floor|rint|trunc|r?sqrt|sin|cos|tanh|exp|log|rcp)|__h(abs|min|max)))"},
        {"NARROW_TESTS", R"(\b__hb?(eq|ne|[lg][te]|is))"},
        {"SIMD", R"(\b__v)"},
        {"TEXTURES", R"(\b(tex|surf)(\d|cube)|cuda(texture|surface|boundary))"},
        {"HOST",
         R"(\bcuda[a-z]|<\s*<\s*<|\bCU\w+_st|EXIT_|\b(EOF|(_IO_)?FILE|std(in|out|err)|f(open|close|flush|read|write)|)"
         R"(f?(put|get)(s|c|char)|(f|sn?)printf|[fs]?scanf|perror|exit|abort|(c|re)alloc|qsort|s?rand|ato[ilf]|)"
         R"(time(_t)?|strn?(len|cmp|cpy|cat)|mem(cmp|move))\b)"},
        {"STD", R"(\bstd\b|\w\s*:\s*\{|<(algorithm|concepts|iostream|limits|type_traits|utility|vector)>)"},
    }};
    return parts;
}

}  // namespace

std::vector<std::string> prelude_flags(std::string_view source) {
    static const RE2 hides_names(R"([^,\s]\s*##|%:|#\s*include\s*[^<"\s]|\w\\\r?\n\w)", RE2::Latin1);
    static const RE2 computed_variable(R"(__(device|constant|managed)__[^;(){}]*(=[^;]*|\{[^;]*)\()", RE2::Latin1);
    const std::string code = without_comments(source);
    // The browser's clang cannot follow ".." in a path, so the headers reach the folder "core" from here.
    std::vector<std::string> flags = {"-include", "warpbook/prelude.h", "-isystem", "warpbook/include",
                                      "-iquote",  "./warpbook",         "-iquote",  "."};
    // nvcc only warns of these.
    for (const char* warning : {"parentheses", "increment-bool", "reserved-user-defined-literal"})
        flags.push_back(std::string("-Wno-error=") + warning);
    // For nvcc a constexpr function belongs to the host like any other. With this flag, though, clang would not let one
    // give a __device__ variable its first value, and nvcc does.
    if (!RE2::PartialMatch(code, computed_variable)) flags.emplace_back("-fno-cuda-host-device-constexpr");
    if (RE2::PartialMatch(code, hides_names)) return flags;
    for (const PreludePart& part : prelude_parts())
        if (!RE2::PartialMatch(code, part.words)) flags.push_back(std::string("-D__WB_NO_") + part.name);
    return flags;
}

std::vector<std::pair<std::string, std::string>> macro_guards(std::string_view source) {
    static const RE2 definition(R"(#[\s\\]*define[\s\\]+(_?[A-Za-z]\w*))", RE2::Latin1);
    // The headers need the first two, and the others cannot be the names of macros in C++.
    static const RE2 stays("INFINITY|NAN|defined|compl|bit(and|or)|(and|x?or|not)(_eq)?");
    const std::string code = without_comments(source);
    std::set<std::string_view> names;
    for (std::string_view rest = code, name; RE2::FindAndConsume(&rest, definition, &name);)
        if (!RE2::FullMatch(name, stays)) names.insert(name);
    std::string hide, restore;
    for (const std::string_view name : names) {
        hide += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        restore += fmt::format("#pragma pop_macro(\"{}\")\n", name);
    }
    return {{"warpbook-hide-macros.h", hide + "\n"}, {"warpbook-restore-macros.h", restore + "\n"}};
}

}  // namespace wb::compile
