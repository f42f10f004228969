// The prelude's functions, and the mathematics that the CPU engine computes for clang, against NVIDIA's own code.
#include <re2/re2.h>

#include <cmath>
#include <map>

#include "compile/choice.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

constexpr size_t kInputs = 256;

struct LibraryCall {
    std::string limit, expression;
};

void add_each_choice(std::vector<LibraryCall>& calls, const std::string& limit, const std::string& pattern) {
    static const RE2 choice(R"((.*?)\{([^{}]*,[^{}]*)\}(.*))"), word(R"(((?:\\,|[^,])*),)");
    std::string before, words, after;
    if (!RE2::FullMatch(pattern, choice, &before, &words, &after)) return calls.push_back({limit, pattern});
    words += ',';
    std::string_view rest = words;
    for (std::string each; RE2::Consume(&rest, word, &each);) {
        std::erase(each, '\\');
        add_each_choice(calls, limit, fmt::format("{}{}{}", before, each, after));
    }
}

std::map<std::string, std::vector<LibraryCall>> library_families() {
    const std::string table = platform::read_text("data/prelude/functions.txt", limits::kSourceBytes);
    std::map<std::string, std::vector<LibraryCall>> families;
    std::string family, limit, pattern;
    for (const std::string_view line : lines_of(table))
        if (!RE2::FullMatch(line, R"(\[(.+)\])", &family) && RE2::FullMatch(line, R"(([^# ]+) (.+))", &limit, &pattern))
            add_each_choice(families[family], limit, pattern);
    return families;
}

launch::BuildPointer built_with(bool clang, const std::string& code) {
    compile::choose_clang(clang);
    launch::BuildPointer build = launch::build(compiler(), {"kernel.cu", code}, "");
    compile::choose_clang(false);
    REQUIRE_MESSAGE(build->module != nullptr, build->log.substr(0, 1000), build->refusal);
    REQUIRE(compile::is_translated(build->module->text) == clang);
    return build;
}

std::vector<double> library_results(const std::string& family, const std::vector<LibraryCall>& calls, bool with_clang) {
    std::string code = family == "groups" ? "#define GROUPS\n#define EXPRESSIONS" : "#define EXPRESSIONS";
    for (size_t i = 0; i < calls.size(); ++i)
        code += fmt::format(" \\\nput(results + 2 * ({} + thread), {});", i * kInputs, calls[i].expression);
    code += "\n" + platform::read_text("data/prelude/functions.cu", limits::kSourceBytes);
    const launch::LaunchResultPointer result = launched(
        built_with(with_clang, code), {{2}, {kInputs / 2}, {fmt::format("double[{}]", 2 * kInputs * calls.size())}});
    REQUIRE_MESSAGE(result->ran(), result->refusal);
    REQUIRE(summary_of(result->findings) == "");
    return values_of(result->traced.trace.buffers.front());
}

bool is_within_limit(double ours, double theirs, double digits, const std::string& limit) {
    if (std::isnan(ours) || std::isnan(theirs)) return std::isnan(ours) && std::isnan(theirs);
    if (ours == theirs) return std::signbit(ours) == std::signbit(theirs) || limit[0] == '~';
    if (limit == "=" || std::isinf(ours) || std::isinf(theirs)) return false;
    if (limit[0] == '~') return std::fabs(ours - theirs) <= std::stod(limit.substr(1));
    const int lowest_exponent = digits == 53 ? -1022 : digits == 11 ? -14 : -126;
    const int exponent = std::max(std::ilogb(std::fmax(std::fabs(ours), std::fabs(theirs))), lowest_exponent);
    return std::fabs(ours - theirs) <= std::ldexp(std::stod(limit) + 1, exponent + 1 - static_cast<int>(digits));
}

TEST_CASE("Each family of functions gives with clang what it gives with NVRTC") {
    size_t compared = 0;
    for (const auto& [family, calls] : library_families()) {
        INFO(std::string(family));
        const std::vector<double> ours = library_results(family, calls, true),
                                  theirs = library_results(family, calls, false);
        for (size_t call = 0; call < calls.size(); ++call, ++compared) {
            std::string differences;
            for (size_t thread = 0; thread < kInputs && differences.size() < 150; ++thread)
                if (const size_t at = 2 * (call * kInputs + thread);
                    ours[at + 1] != theirs[at + 1] ||
                    !is_within_limit(ours[at], theirs[at], ours[at + 1], calls[call].limit))
                    differences += fmt::format(" thread {} has {} for {};", thread, ours[at], theirs[at]);
            if (!differences.empty()) FAIL_CHECK(calls[call].expression, ":", differences);
        }
    }
    MESSAGE(compared, " expressions");
    CHECK(compared > 0);
}

TEST_CASE("A Bessel function of an order that would take minutes is refused") {
    const launch::BuildPointer build =
        built_with(true, "__global__ void k(double* x) { x[0] = jn(2000000000, x[0] + 1e9); }");
    CHECK(launched(build, {{1}, {1}})->refusal.find("jn and yn") != std::string::npos);
}

}  // namespace
}  // namespace wb::test
