// Code on which clang alone would judge differently from nvcc.
#include <re2/re2.h>

#include <set>

#include "compile/clang/pipeline.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

// The declarations, and then a kernel with the statements, all on one line.
std::string line_with_kernel(std::string_view row) {
    const std::vector<std::string_view> parts = split(row, '@');
    return fmt::format("{} __global__ void k(int* d) {{ {} }}\n", parts.front(), parts.size() > 1 ? parts[1] : "");
}

bool is_accepted_by_nvcc(const std::string& code) {
    if (!compile::has_nvcc()) skip_without_tool("there is no nvcc");
    return compile::check_with_nvcc({{"k.cu", code}}).value_or(compile::CompileResult{}).ok;
}

TEST_CASE("What only nvcc's rules forbid is an error on its line") {
    std::vector<std::string> programs;
    for (const std::string_view row : {
             "const float w[2] = {1, 2}; @ d[0] = w[0];",
             "constexpr int w[2] = {1, 2}; @ d[0] = w[d[1]];",
             "namespace n { const int w[99] = {1}; } constexpr __device__ int f() { return 1; } @ d[0] = n::w[d[1]];",
             "__constant__ int c; @ if (d[0]) c += 2;",
             "__constant__ float t[16000], u[385]; @ d[0] = t[d[1]];",
             "struct T { char v[32757]; }; __global__ void j(int*, T) {}",
             "__global__ void j(int&& r) {}",
             "__managed__ const int v = 1;",
             "struct S { static __global__ void j() {} };",
             "int f(int x) { return 1; } __device__ int f(int x) { return 2; }",
         }) {
        const std::string& code = programs.emplace_back("\n" + line_with_kernel(row));
        for (const compile::Mode mode : {compile::Mode::Debug, compile::Mode::Optimised}) {
            const compile::CompileResult ours = compile::with_translator({{"k.cu", code}, mode});
            CHECK_MESSAGE((!ours.ok && RE2::PartialMatch(ours.log, R"(^k\.cu:2:\d+: error: )")), row, "\n", ours.log);
        }
    }
    for (const std::string& code : programs) CHECK_FALSE_MESSAGE(is_accepted_by_nvcc(code), code);
}

TEST_CASE("Valid code that comes close to nvcc's rules compiles") {
    std::string all;
    for (const std::string_view row : {
             "constexpr int w[2] = {1, 2}; @ const int x = w[1]; d[0] = x + sizeof(w);",
             "constexpr int w[2] = {1, 2}; constexpr __device__ int f(int i) { return w[i]; } @ d[0] = f(1);",
             "const int n = 2; @ int a = d[2]; d[0] = d[1] ? n : a;",
             "constexpr int w[2] = {1, 0}; @ const int x = w[w[0]]; d[0] = x;",
             "__device__ const int w[20000] = {1, 2}; @ d[0] = w[d[1]];",
             "namespace a { const int w[1] = {1}; } __device__ const int w[2] = {1, 2}; @ d[0] = w[d[1]];",
             "__constant__ int c[4]; __constant__ int* p; @ c[d[0]] = 1; *p = 1; p[1] = 2;",
             "__constant__ int c; @ d[0] = c; { int c = 1; c = 2; d[1] = c; }",
             "struct T { char v[32756]; }; __global__ void j(int*, T) {}",
             "template <class T> __global__ void j(T&& r) {}",
             "__managed__ const int* p;",
             "namespace a { int f() { return 1; } } __device__ int f() { return 2; }",
             "\n#ifdef __CUDA_ARCH__\n__device__ int f() { return 1; }\n#else\nint f() { return 2; }\n#endif\n",
         }) {
        const std::string code = line_with_kernel(row);
        const compile::CompileResult ours = compile::with_translator({{"k.cu", code}, compile::Mode::Debug});
        CHECK_MESSAGE(ours.ok, row, "\n", ours.log);
        all += fmt::format("namespace n{} {{\n{}}}\n", all.size(), code);
    }
    CHECK(compile::with_translator({{"k.cu", line_with_kernel("__constant__ float t[16384]; @ d[0] = t[d[1]];")}}).ok);
    CHECK(is_accepted_by_nvcc(all));
}

TEST_CASE("A learner's macros do not change the headers that follow them, and keep their meaning") {
    std::set<std::string> names = {"TILE", "size",  "value", "width", "count", "index", "data",  "type",
                                   "mask", "words", "lane",  "rank",  "scale", "real",  "group", "low"};
    for (char letter = 'a'; letter <= 'z'; ++letter)
        names.insert({std::string(1, letter), std::string(1, static_cast<char>(letter - 'a' + 'A'))});
    std::string macros, sum = "0";
    for (const std::string& name : names) {
        macros += fmt::format("#define {} 1\n", name);
        sum += " + " + name;
    }
    const std::filesystem::path folder = "../app/compile/prelude/include";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_directory()) continue;
        // With ## the prelude's optional parts come first, and without it the header must fetch those that it needs.
        for (const char* start : {"", "#define JOIN(a, b) a##b\n"}) {
            const std::string header = entry.path().lexically_relative(folder).string();
            const std::string code =
                fmt::format("{}{}#include <{}>\nstatic_assert({} == {});\n__global__ void run() {{}}\n", start, macros,
                            header, sum, names.size());
            const compile::CompileResult ours = compile::with_translator({{"k.cu", code}, compile::Mode::Debug});
            CHECK_MESSAGE((ours.ok && ours.log.empty()), header, "\n", ours.log);
        }
    }
}

}  // namespace
}  // namespace wb::test
