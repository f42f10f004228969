// What the prelude accepts, refuses and calls a mistake, against nvcc and the names in the toolkit's own headers.
#include <re2/re2.h>

#include <map>
#include <set>

#include "compile/clang/front_end.hpp"
#include "compile/clang/prelude_gaps.hpp"
#include "compile/clang/prelude_parts.hpp"
#include "compile/clang/sources.hpp"
#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

constexpr std::string_view kHostNames =
    "int host_variable, host_function(int); const int host_constant = 4; const float host_real = 2.5f; "
    "const int host_array[2] = {1, 2}; constexpr int host_constexpr_array[2] = {1, 2}; "
    "constexpr int host_constexpr(int x) { return 2 * x; }\n";

// One kernel to a line, from line 100.
compile::Source with_statements(const std::vector<std::string>& bodies) {
    std::string kernels, text;
    for (size_t i = 0; i < bodies.size(); ++i)
        kernels += fmt::format("__global__ void k{}(float* f, unsigned* u, int n) {{ {} }}\n", i, bodies[i]);
    for (const auto& [word, header] : {std::pair{"half|bfloat", "cuda_bf16.h"},
                                       {"cg::", "cooperative_groups.h"},
                                       {"Complex", "cuComplex.h"},
                                       {"PRI", "cinttypes"},
                                       {"FLT_", "cfloat"},
                                       {"CUDART", "math_constants.h"},
                                       {"std::", "utility"}})
        if (RE2::PartialMatch(kernels, word)) text += fmt::format("#include <{}>\n", header);
    if (text.find("groups") != std::string::npos) text += "namespace cg = cooperative_groups;\n";
    return {"k.cu", fmt::format("{}{}#line 100 \"k.cu\"\n{}", text, kHostNames, kernels)};
}

std::vector<std::string> statements_marked(std::string_view word) {
    const std::string table = platform::read_text("data/prelude/statements.txt", limits::kSourceBytes);
    std::vector<std::string> found;
    for (const std::string_view line : lines_of(table))
        if (line.starts_with(word)) found.emplace_back(line.substr(word.size() + 1));
    REQUIRE(!found.empty());
    return found;
}

launch::BuildPointer statements_by_clang(const std::vector<std::string>& bodies) {
    const WithClang clang;
    return launch::build(compiler(), with_statements(bodies), "");
}

compile::CompileResult statements_by_nvcc(const std::vector<std::string>& bodies) {
    if (!compile::has_nvcc()) skip_without_tool("there is no nvcc");
    return compile::check_with_nvcc({with_statements(bodies)}).value_or(compile::CompileResult{});
}

TEST_CASE("What nvcc compiles, clang compiles with the prelude or refuses by name") {
    std::vector<std::string> bodies = statements_marked("valid");
    for (const std::string& body : bodies) {
        const launch::BuildPointer build = statements_by_clang({body});
        CHECK_MESSAGE(build->module != nullptr, body, "\n", build->log, build->refusal);
    }
    for (const std::string& line : statements_marked("refused")) {
        const std::string name = line.substr(0, line.find(": "));
        const launch::BuildPointer build = statements_by_clang({bodies.emplace_back(line.substr(name.size() + 2))});
        CHECK_MESSAGE(build->refusal.find(name) != std::string::npos, line, "\n", build->log, build->refusal);
    }
    const compile::CompileResult theirs = statements_by_nvcc(bodies);
    CHECK_MESSAGE(theirs.ok, theirs.log);
}

TEST_CASE("What nvcc refuses is the learner's mistake with the prelude too") {
    std::vector<std::string> bodies = statements_marked("mistake");
    for (const std::string& body : bodies) {
        const launch::BuildPointer build = statements_by_clang({body});
        CHECK_MESSAGE(RE2::PartialMatch(build->log, R"((?m)^k\.cu:100:\d+: error)"), body, "\n", build->log,
                      build->refusal);
    }
    // nvcc looks for some mistakes only when it has found no others.
    const auto left = [&] {
        return std::ranges::count_if(bodies, [](const std::string& body) { return !body.empty(); });
    };
    for (ptrdiff_t before = 0; left() != 0 && std::exchange(before, left()) != left();) {
        const std::string log = statements_by_nvcc(bodies).log;
        std::string_view rest = log;
        for (size_t line = 0; RE2::FindAndConsume(&rest, R"(k\.cu\((\d+)\): [eE]rror)", &line);)
            bodies.at(line - 100).clear();
    }
    for (const std::string& body : bodies) CHECK_MESSAGE(body.empty(), "nvcc accepts ", body);
}

// The functions and constants that NVIDIA's headers offer to kernels.
std::set<std::string> toolkit_names() {
    static const RE2 declared(R"re([\w*&>] *[ *&](\w+) *\([^;{()]*\)[\w\s()",]*[;{]|# *define +(CUDART_\w+))re"),
        directive(R"((?m)^ *# *[^d ](.*\\\n)*.*)");
    // These are for NVIDIA's own use, for other systems, or for older GPUs only.
    static const RE2 internal(
        R"(_[^_].*|__(host_|internal_|libcpp_|cuda[A-Z]|cmath|pow_helper|assert\w|assert$|CUDA_|\w+_BITS).*|)"
        R"(__(is|finite|signbit)[a-z]*|__shfl(_up|_down|_xor)?|all|any|ballot|bool|char|short|int|long|float|throw|defined|return|if|sizeof|__\w+__)");
    std::set<std::string> names;
    for (const char* header :
         {"crt/math_functions.h", "crt/device_functions.h", "crt/device_double_functions.h",
          "device_atomic_functions.h", "sm_20_intrinsics.h", "sm_30_intrinsics.h", "sm_32_intrinsics.h",
          "sm_60_atomic_functions.h", "sm_61_intrinsics.h", "vector_functions.h", "cuda_fp16.h", "cuda_bf16.h",
          "cuComplex.h", "math_constants.h", "texture_indirect_functions.h", "surface_indirect_functions.h"}) {
        std::string text = without_comments(
            platform::read_text(compile::Toolchain::find().include_folder / header, 4 * limits::kSourceBytes));
        RE2::GlobalReplace(&text, directive, "");
        RE2::GlobalReplace(&text, R"(\b(__DEF_IF_HOST|DEF_IF_HOST)\b)", ";");
        std::string_view rest = text;
        for (std::string function, constant; RE2::FindAndConsume(&rest, declared, &function, &constant);)
            if (!RE2::FullMatch(function, internal)) names.insert(function + constant);
    }
    return names;
}

TEST_CASE("Each name in NVIDIA's headers for kernels is in the part of the prelude that it calls for, or is refused") {
    const WithClang clang;
    const std::set<std::string> names = toolkit_names();
    std::map<std::vector<std::string>, std::string> by_parts;
    for (const std::string& name : names) {
        static const RE2 narrow(R"((?i).*(half|bfloat|fp16|bf16).*|h2?(?:[^y].*)|__h.*|__(low|high).*)");
        std::vector<std::string> flags = compile::prelude_flags(name);
        if (RE2::FullMatch(name, narrow) && !name.starts_with("__hilo"))
            flags.insert(flags.end(), {"-include", "cuda_bf16.h"});
        if (name.starts_with("CUDART")) flags.insert(flags.end(), {"-include", "math_constants.h"});
        if (name.find("cuC") != std::string::npos || name.ends_with("Complex"))
            flags.insert(flags.end(), {"-include", "cuComplex.h"});
        by_parts[flags] += fmt::format("#ifndef {0}\nusing ::{0};\n#endif\n", name);
    }
    size_t refused = 0;
    for (const auto& [flags, uses] : by_parts) {
        const std::string text = "__global__ void k() {\n" + uses + "}\n";
        compile::ClangJob job{flags, compile::macro_guards(text)};
        job.files.emplace_back("k.cu", text);
        compile::add_words(
            job.arguments,
            "-triple nvptx64-nvidia-cuda -target-cpu sm_90 -target-feature +ptx90 -x cuda -std=c++20 -fcuda-is-device "
            "-aux-triple x86_64-unknown-linux-gnu -nostdsysteminc -fsyntax-only -fno-spell-checking k.cu");
        const compile::outline::Outline file(text);
        for (const compile::ClangError& error : compile::clang_errors_in(compile::run_clang(job, {}).errors)) {
            CHECK_MESSAGE(compile::refusal_of(error, file).find(error.missing + ",") != std::string::npos,
                          error.message, " ", lines_of(text)[error.line - 1]);
            ++refused;
        }
    }
    MESSAGE(names.size(), " names, of which ", refused, " are refused");
    CHECK(names.size() - refused > 900);
}

TEST_CASE("A header of the toolkit or of the host is no mistake, but a misspelt one is") {
    const WithClang clang;
    const auto with_header = [](const std::string& header, const std::string& body) {
        return launch::build(
            compiler(), {"k.cu", fmt::format("#include <{}>\n__global__ void k(int* x) {{ {} }}\n", header, body)}, "");
    };
    namespace fs = std::filesystem;
    for (const fs::directory_entry& entry : fs::directory_iterator(compile::Toolchain::find().include_folder)) {
        const std::string header = entry.path().filename();
        if (header.ends_with(".h"))
            CHECK_MESSAGE(
                (compile::is_lacking_header(header) || fs::exists(platform::data_path("clang/include") / header)),
                header);
    }
    CHECK(with_header("cub/cub.cuh", "x[0] = 1;")->module != nullptr);
    CHECK(with_header("cub/cub.cuh", "cub::BlockReduce<int, 32> r;")->refusal.find("cub::BlockReduce") !=
          std::string::npos);
    CHECK(with_header("curand_kernel.h", "curandState s;")->refusal.find("curandState") != std::string::npos);
    CHECK(with_header("cuda/atomic", "cuda::atomic_ref<int> r(*x);")->refusal.find("cuda::atomic_ref") !=
          std::string::npos);
    for (const std::string header : {"cuda_runtim.h", "stdoi.h", "cooperative_group.h"})
        CHECK(with_header(header, "")->log.find("error: '" + header + "' file not found") != std::string::npos);
}

TEST_CASE("A plain kernel is given none of the prelude's optional parts") {
    const std::vector<std::string> plain = compile::prelude_flags(
        "#include \"cuda_runtime.h\"\n__global__ void scale(float* cost, int expected) { __shared__ int single; "
        "__syncthreads(); }");
    CHECK(plain == compile::prelude_flags(""));
    CHECK(plain != compile::prelude_flags("sqrtf"));
}

}  // namespace
}  // namespace wb::test
