// Whole programs through clang, which has none of the host's headers.
#include <fmt/ranges.h>

#include "compile/clang/device_code.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

launch::BuildPointer built_by_clang(const compile::Source& source, const std::string& kernel = "") {
    const WithClang clang;
    return launch::build(compiler(), source, kernel);
}

launch::BuildPointer pasted_program(const std::string& code) { return built_by_clang({"pasted.cu", code}); }

std::vector<compile::Source> programs_in(const fs::path& folder) {
    std::vector<compile::Source> programs;
    for (const fs::directory_entry& file : fs::directory_iterator(folder))
        if (file.path().extension() == ".cu") programs.push_back(launch::read_source(file));
    REQUIRE(!programs.empty());
    return programs;
}

std::string first_error_of(const launch::Build& build) {
    for (const std::string_view line : lines_of(build.log))
        if (line.find("error: ") != std::string::npos) return std::string(line);
    return build.refusal;
}

// Its first line lists them.
void check_listed_kernels(const compile::Source& program, std::string_view listing) {
    const launch::BuildPointer build = built_by_clang(program);
    INFO(program.name, "\n", build->log, build->refusal, "\n", fmt::format("{}", build->kernel_names));
    size_t listed = 0;
    for (const std::string& name : build->kernel_names) {
        CHECK(listing.find(name) != std::string::npos);
        listed += name.size() + 2;
    }
    CHECK(listed == listing.size() + 2);
}

TEST_CASE("Programs in many styles show their kernels") {
    for (compile::Source program : programs_in("data/prelude/programs")) {
        const std::string listing(lines_of(program.text).front().substr(std::string_view("// Kernels: ").size()));
        check_listed_kernels(program, listing);

        std::string from_windows = "\xEF\xBB\xBF";
        for (const std::string_view line : lines_of(program.text))
            from_windows.append(line.starts_with("    ") ? "\t" : "").append(trimmed(line)).append("\r\n");
        program.text = from_windows;
        check_listed_kernels(program, listing);
    }
}

TEST_CASE("A mistake in device code is reported on its line, whatever host code is left out") {
    for (const compile::Source& program : programs_in("data/prelude/programs")) {
        for (size_t at = 0; (at = program.text.find("// device", at + 1)) != std::string::npos;) {
            const auto line =
                std::count(program.text.begin(), program.text.begin() + static_cast<ptrdiff_t>(at), '\n') + 1;

            for (const std::string mistake : {"int missing_semicolon = 1 ", "undeclared = 1;"}) {
                compile::Source broken = program;
                broken.text.insert(at, mistake);
                const std::string error = first_error_of(*built_by_clang(broken));
                CHECK_MESSAGE(error.starts_with(fmt::format("{}:{}:", program.name, line)), error);
            }
        }
    }
}

TEST_CASE("A mistake that only an instance shows is not hidden by host code that cannot stay") {
    const launch::BuildPointer build = pasted_program(
        "#include <iostream>\n"
        "struct Cell { int value; };\n"
        "template <class T> __global__ void twice(T* x) { x[0] = x[0] * 2; }\n"
        "int main() { Cell* cells = nullptr; int n = 1; n = n.size; std::cout << n; twice<<<1, 1>>>(cells); }\n");
    CHECK(first_error_of(*build).starts_with("pasted.cu:3:"));
}

TEST_CASE("What is wrong with a declaration that a kernel needs is said of that declaration") {
    const auto with = [](std::string_view declaration) {
        return pasted_program(
            fmt::format("#include <array>\n{}\n__global__ void k(int* x) {{ x[0] = sizeof(Used); }}\nint main() {{}}\n",
                        declaration));
    };
    CHECK(first_error_of(*with("constexpr float Used = acos(-1.0f);")).starts_with("pasted.cu:2:"));
    CHECK(first_error_of(*with("struct Used { flaot x; };")).starts_with("pasted.cu:2:"));
    CHECK(with("struct Used { std::array<int, 2> x; };")->refusal.find("std::array") != std::string::npos);
}

TEST_CASE("A program that is cut off anywhere keeps its lines") {
    for (const compile::Source& program : programs_in("data/prelude/programs"))
        for (size_t length = 0; length < program.text.size(); length += 13) {
            const std::string start = program.text.substr(0, length);
            CHECK(std::ranges::count(compile::DeviceCode({{"cut.cu", start}}).text(), '\n') ==
                  std::ranges::count(start, '\n'));
        }
}

TEST_CASE("Brackets that do not match are the learner's mistake, and no limit of Warpbook's") {
    const std::string main = "int main() { auto now = std::chrono::steady_clock::now(); }\n";
    for (const std::string kernel : {"{ if (x) { x[0] = 1; }", "{ x[0] = 1; } }", "{ x[0] = (1; }", "{ x[0] = 1 }"}) {
        const launch::BuildPointer build =
            pasted_program(fmt::format("#include <chrono>\n__global__ void k(int* x) {}\n{}", kernel, main));
        CHECK_MESSAGE(first_error_of(*build).starts_with("pasted.cu:"), kernel, first_error_of(*build));
    }
}

TEST_CASE("A mistake in the program's own header is reported there") {
    const platform::TemporaryFolder folder;
    platform::write_scratch(folder.path() / "own.h",
                            "#pragma once\n#include <string>\n__device__ int one() { return on; }\n");
    const std::string error =
        first_error_of(*built_by_clang({"k.cu", "#include \"own.h\"\nint main() {}\n", folder.path()}));
    CHECK_MESSAGE(error.starts_with((folder.path() / "own.h:3:").string()), error);
}

TEST_CASE("The homework programs show their kernels") {
    for (const char* folder : {"data/programs", "data/homework"})
        for (compile::Source program : programs_in(folder)) {
            // A wrong one differs from its repair by a line, and the other two need cuRAND and a flag.
            if (program.name.starts_with("wrong_") || program.name == "monte_carlo.cu" ||
                program.name == "matrix_library.cu")
                continue;
            if (program.name.find("ampere") != std::string::npos) program.capability = 80;
            const launch::BuildPointer build = built_by_clang(program);
            INFO(program.name, "\n", build->log, build->refusal);
            // Only a whole program's build accepts the names that CUDA has removed.
            if (program.name == "old_names.cu") {
                CHECK(first_error_of(*build).ends_with("undeclared identifier '__shfl_down'"));
                continue;
            }
            if (program.name == "grid_sync.cu") {
                CHECK(build->refusal.find("barrier_arrive") != std::string::npos);
                continue;
            }
            CHECK(build->module != nullptr);
            CHECK(build->kernels.empty() == (program.text.find("__global__") == std::string::npos));
        }
}

TEST_CASE("A pasted program does without its book's headers, and says so") {
    const std::string head = "#include \"../common/book.h\"\n#include <helper_cuda.h>\n";
    const std::string main = "int main() { int* x; HANDLE_ERROR(cudaMalloc(&x, 4)); k<<<1, 1>>>(x); }\n";
    const launch::BuildPointer shown = pasted_program(head + "__global__ void k(int* x) { x[0] = 1; }\n" + main);
    CHECK(shown->kernels.size() == 1);
    CHECK(
        shown->log.starts_with("pasted.cu:1:2: warning: '../common/book.h' file not found\npasted.cu:2:2: warning: "
                               "'helper_cuda.h' file not found\n"));
    CHECK(first_error_of(*pasted_program(head + "__global__ void k(int* x) { x[0] = 1 }\n" + main))
              .starts_with("pasted.cu:3:"));

    // In each of these the header may matter to the kernel.
    for (const std::string kernel :
         {"__global__ void k(int* x) { x[0] = SIZE; }\n",
          "#ifndef SIZE\n#define SIZE 4\n#endif\n__global__ void k(int* x) { x[0] = SIZE; }\n",
          "__global__ void k(int* x) {\n#if VERSION == 2\nx[0] = 1;\n#endif\n}\n"}) {
        const launch::BuildPointer build = pasted_program(fmt::format("{}{}{}", head, kernel, main));
        CHECK(build->module == nullptr);
        CHECK_MESSAGE(first_error_of(*build).ends_with("'../common/book.h' file not found"), kernel);
    }
}

TEST_CASE("Host code is checked where the prelude has all that it includes") {
    const auto error_in = [](std::string_view statements) {
        return first_error_of(*pasted_program(fmt::format(
            "#include <stdio.h>\n__global__ void k(int* x) {{}}\nint main() {{ int* d_x; {} }}\n", statements)));
    };
    for (const std::string mistake : {"k<<<1, 1>>>(dx);", "k<<<1, 1>>>();", "k(d_x);", "cudaMaloc(&d_x, 4);",
                                      "cudaThreadSynchronize();", "cudaFree(d_x)"})
        CHECK_MESSAGE(error_in(mistake).starts_with("pasted.cu:3:"), mistake);
    for (const std::string valid : {"cudaMemset2D(d_x, 4, 0, 4, 1);", "fseek(stdin, 0, SEEK_END);",
                                    "cudaFuncSetCacheConfig(k, cudaFuncCachePreferL1);"})
        CHECK_MESSAGE(error_in(valid).empty(), valid);
}

TEST_CASE("An instance can be asked for with a type that only host code names") {
    const std::string code =
        "#include <string>\nusing Real = double;\ntemplate <class T> __global__ void k(T* x) { x[0] = 1; }\nint main() "
        "{ std::string s; }\n";
    CHECK(built_by_clang({"pasted.cu", code}, "k<Real>")->kernel_names == std::vector<std::string>{"k<double>"});
}

}  // namespace
}  // namespace wb::test
