#include "compile/opencl.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/text.hpp"

namespace wb::compile {
namespace {

// clang declares every array as bytes, and loads floats as bits, so nothing else would tell the views what it holds.
void declare_as(std::string& ptx, const std::string& symbol, uint32_t float_bytes) {
    const RE2 declaration(R"(\.shared \.align (\d+) \.b8 )" + RE2::QuoteMeta(symbol) + R"(\[(\d+)\])");
    uint64_t align = 0, bytes = 0;
    if (RE2::PartialMatch(ptx, declaration, &align, &bytes))
        RE2::Replace(&ptx, declaration,
                     fmt::format(".shared .align {} .f{} {}[{}]", align, 8 * float_bytes, symbol, bytes / float_bytes));
}

}  // namespace

std::string with_local_arrays_declared(std::string ptx, const std::map<std::string, uint32_t>& float_arrays) {
    static const RE2 local_parameter(R"(\.extern (\.shared \.align \d+ \.b8 \w+)\[\])");
    RE2::GlobalReplace(&ptx, local_parameter, R"(\1[16])");
    for (const auto& [symbol, bytes] : float_arrays) declare_as(ptx, symbol, bytes);
    return ptx;
}

// Mangled as a static variable of a C++ function, which is how nvcc names a __shared__ array.
std::string local_symbol(std::string_view kernel, std::string_view name) {
    std::string symbol = fmt::format("_ZZ{}{}E{}{}", kernel.size(), kernel, name.size(), name);
    std::ranges::replace_if(symbol, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return symbol;
}

std::string with_local_sizes(std::string ptx, const LocalSizes& sizes) {
    for (const auto& [symbol, bytes] : sizes) {
        const RE2 declaration(R"((\.shared \.align \d+ \.[bf](\d+) )" + symbol + R"()\[\d+\])");
        uint64_t bits = 0;
        if (RE2::PartialMatch(ptx, declaration, nullptr, &bits))
            RE2::Replace(&ptx, declaration, fmt::format(R"(\1[{}])", (8 * bytes + bits - 1) / bits));
    }
    return ptx;
}

}  // namespace wb::compile
