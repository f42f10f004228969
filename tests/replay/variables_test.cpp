// A thread's variables, the declared shapes of arrays, and an index in the learner's names, from each compiler.
#include "replay/variables.hpp"

#include <random>

#include "launch/debug_run.hpp"
#include "ptx/declared_arrays.hpp"
#include "replay/index_derivation.hpp"
#include "replay/timeline.hpp"
#include "support/kernels.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

void with_each_compiler(const std::string& code, const TestLaunch& call, auto check) {
    for (const bool is_clang : {false, true}) {
        CAPTURE(is_clang);
        const WithClang choice(is_clang);
        const launch::BuildPointer build = launch::build(compiler(), {"test.cu", code}, "");
        REQUIRE_MESSAGE(build->module, build->log);
        check(*launch::DebugRunner().debug_run(launched(build, call)));
    }
}

replay::ThreadVariables stop_of(const launch::DebugRun& run, ThreadNumber thread, replay::LineVisit visit) {
    return variables_before(run.input_as_written(), {&thread, 1}, visit).front();
}

// "i=3 u=?", of the locals whose names are given. One that is not in scope is left out.
std::string listed(const replay::ThreadVariables& thread, std::string_view names) {
    std::string text;
    for (const std::string_view name : split(names, ' '))
        if (const replay::Variable* found = thread.find(name))
            text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, found->text);
    return text;
}

TEST_CASE("a variable of each type is shown as the source would write it") {
    constexpr const char* kCode = R"(#include <cuda_fp16.h>
enum Colour { Red, Green = 5 };
struct Base { short id; };
struct Point : Base { float x; int low : 3, high : 9; };
__global__ void k(const float* a, double* out, int n) {
    __shared__ float tile[4][8];
    __shared__ int total;
    int i = threadIdx.x, unset;
    const int seven = 7;
    bool odd = i % 2 == 1, late = i > n;
    char letter = 'A' + i;
    unsigned below = 0u - i;
    long long big = -(1ll << 40) - i;
    double third = i / 9.0;
    __half half = __float2half(1.5f);
    Colour colour = Green;
    float4 v = make_float4(1, 2, 3, i);
    int few[3];
    few[1] = i;
    int& second = few[1];
    Point p = {{4}, 0.5f, -2, 200};
    const float *cell = a + i + 2, *none = nullptr;
    float* shared = &tile[1][i];
    int* own = few + 2;
    total = 12;
    if (n < 0) unset = 1;
    out[i] = seven + odd + late + letter + below + big + third + __half2float(half) + colour + v.w + second + p.x;
    if (n < 0) out[i] = unset + *cell + *none + *shared + *own + total;
})";
    with_each_compiler(kCode, {{1}, {4}, {"float[8]=iota", "double[4]", "9"}}, [](const launch::DebugRun& run) {
        const replay::ThreadVariables thread = stop_of(run, 3, {27});
        CHECK(listed(thread, "n i unset seven odd late letter below big") ==
              "n=9 i=3 unset=? seven=7 odd=true late=false letter=68 'D' below=4294967293 big=-1099511627779");
        CHECK(listed(thread, "third half colour v few second p total tile") ==
              "third=0.3333333333333333 half=1.5 colour=Green v={1, 2, 3, 3} few={?, 3, ?} second=3 "
              "p={4, 0.5, -2, 200} total=12");
        CHECK(listed(thread, "a cell none shared own") ==
              "a=&a[0] cell=&a[5] none=nullptr shared=&tile[1][3] own=&few[2]");
        CHECK(thread.function == "k");
        CHECK(thread.find("a")->type == "const float*");
        CHECK(thread.find("a")->is_parameter);
        CHECK(thread.find("few")->type == "int[3]");
        CHECK(thread.find("few")->declared_line == 18);
        CHECK(listed(stop_of(run, 3, {11}), "i seven odd letter below total") == "i=3 seven=7 odd=true total=?");
    });
}

TEST_CASE("a thread comes to a line once for each time that it moves there") {
    constexpr const char* kCode = R"(template <class T> __device__ T factorial(T n) {
    if (n < 2)
        return 1;
    return n * factorial(n - 1);
}
__device__ __forceinline__ int twice(int v) { return v * 2; }
__global__ void k(int* out, int n) {
    int i = threadIdx.x, j = i; i++;
    int sum = 0;
    for (int t = 0; t < 3; t++)
        if (t != 1)
            sum += twice(t) +
                   factorial(t + 1) * j;
    for (int t = 0; t < 4; t++) sum += t * i;
    while (true) {
        if (--n < 5) break;
    }
    out[j] = sum + n;
})";
    with_each_compiler(kCode, {{1}, {4}, {"int[4]", "8"}}, [](const launch::DebugRun& run) {
        std::string counts;
        for (const uint32_t line : {2, 3, 4, 6, 8, 10, 11, 12, 13, 14, 16, 18})
            counts += fmt::format("{}:{} ", line, stop_of(run, 2, {line, 99}).visits);
        CHECK(counts == "2:4 3:2 4:2 6:2 8:1 10:4 11:3 12:2 13:2 14:1 16:4 18:1 ");
        CHECK(listed(stop_of(run, 2, {8}), "n i j") == "n=8");
        CHECK(listed(stop_of(run, 2, {10}), "i j sum t") == "i=3 j=2 sum=0");
        CHECK(listed(stop_of(run, 2, {10, 2}), "sum t") == "sum=2 t=0");
        CHECK(listed(stop_of(run, 2, {13, 2}), "sum t") == "sum=2 t=2");
        CHECK(listed(stop_of(run, 2, {6, 2}), "v t sum") == "v=2");
        CHECK(listed(stop_of(run, 2, {2, 3}), "n sum") == "n=2");
        CHECK(listed(stop_of(run, 2, {14}), "sum t") == "sum=18");
        CHECK(listed(stop_of(run, 2, {14, 1, 4}), "sum t") == "sum=27 t=3");
        CHECK(stop_of(run, 2, {14, 1, 4}).calculation == "27 + 3 * 3");
        CHECK(listed(stop_of(run, 2, {18}), "n sum t") == "n=4 sum=36");
        CHECK(std::ranges::count(lines_with_code(run.input), 13) == 1);

        // A position of the timeline shows the same as the visit that begins there.
        const std::array<ThreadNumber, 2> both = {2, 3};
        const replay::ThreadVariables visited = stop_of(run, 2, {11, 3});
        const replay::Timeline timeline = record_timeline(run.input);
        CHECK(timeline.steps[visited.position].line == 11);
        CHECK(variables_at(run.input, both, visited.position).front() == visited);
        CHECK(listed(variables_at(run.input, both, 0).back(), "n i") == "n=8");
        const replay::ThreadVariables ended = variables_at(run.input, both, timeline.steps.size()).back();
        CHECK_FALSE(ended.stopped);
        CHECK(listed(ended, "j sum") == "j=3 sum=49");
    });
}

TEST_CASE("a name keeps its letters, in a file as Windows saves it") {
    constexpr const char* kCode =
        "__global__ void k(int* out) {\r\n\tint größe = threadIdx.x +\r\n\t\t2;\r\n\tbool groß = größe > 2;\r\n"
        "\tif (größe)\r\n\t\tout[größe] = groß;\r\n}\r\n";
    with_each_compiler(kCode, {{1}, {2}, {"int[4]"}}, [](const launch::DebugRun& run) {
        CHECK(listed(stop_of(run, 1, {6}), "größe groß") == "größe=3 groß=true");
    });
}

TEST_CASE("a launch that is too large to be stepped has its variables all the same") {
    const launch::DebugRunPointer run = launch::DebugRunner().debug_run(
        ran("__global__ void k(int* out) {\n int i = blockIdx.x * 256 + threadIdx.x;\n out[i] = i; }", {{300}, {256}}));
    CHECK_FALSE(run->as_written);
    CHECK(listed(stop_of(*run, 76'000, {3}), "i") == "i=76000");
}

TEST_CASE("arrays keep the shapes that they are declared with") {
    constexpr const char* kCode = R"(#define ROWS 4
constexpr int kColumns = 2 * 4;
typedef double Row[3];
struct Pair { int key; float value; };
__constant__ Row weights[2];
__device__ Pair pairs[5];
template <int N> __device__ short cube(int i) { __shared__ short box[N][N + 1][2]; box[0][0][i] = i; return box[0][0][i]; }
__global__ void k(float* out) {
    __shared__ float As[ROWS][kColumns];
    int i = threadIdx.x;
    out[i] = As[1][i + 2] + weights[1][i] + pairs[i].value + cube<3>(i);
}
__global__ void other(float* out) { __shared__ float As[7]; As[threadIdx.x] = 1; *out = As[0]; })";
    with_each_compiler(kCode, {{1}, {2}}, [](const launch::DebugRun& run) {
        const ptx::DeclaredArrays expected = {{"As", {"float", 4, Scalar::Float, {4, 8}}},
                                              {"box", {"short", 2, Scalar::Short, {3, 4, 2}}},
                                              {"pairs", {"Pair", 8, std::nullopt, {5}}},
                                              {"weights", {"double", 8, Scalar::Double, {2, 3}}}};
        CHECK(ptx::declared_arrays(*run.input.program->module, run.of->kernel->symbol) == expected);
        CHECK(std::ranges::count(run.input.declared, BufferSpec{"box", Scalar::Short, {2, 4, 3}}) == 1);
        REQUIRE(run.findings.size() == 1);
        CHECK_MESSAGE(run.findings[0].message.find("reads As[1][2], which") != std::string::npos,
                      run.findings[0].message);
    });
    CHECK(ptx::DeclaredArray{.element_bytes = 4, .dimensions = {4, 8}}.subscripts(-4) == "[-1][7]");
}

TEST_CASE("an index starts from the learner's names and unfolds to the built-ins") {
    constexpr const char* kCode = R"(__global__ void k(int* out, int n) {
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * 4 + ty;
    int col = blockIdx.x * 4 + tx;
    out[row * n + col] = 1;
    for (int i = col; i < 40; i += n) out[64 + row * 40 + i] = 2;
})";
    with_each_compiler(kCode, {{2, 2}, {4, 4}, {"int[400]", "8"}}, [](const launch::DebugRun& run) {
        const auto found = derive_indices(run.input, {"out"}, 16 + 2 * 4 + 1, std::nullopt, 5);
        const replay::NamedExpression& index = found.at(0).as_written;
        CHECK(index.text() == "row * n + col = 2 * 8 + 5 = 21");
        CHECK(index.parts.at(0).text() == "row = blockIdx.y * 4 + ty = 0 * 4 + 2 = 2");
        CHECK(index.parts.at(0).line == 3);
        CHECK(index.parts.at(0).parts.at(0).text() == "ty = threadIdx.y = 2");
        CHECK(found.at(4).as_written.parts.back().text() == "i = col + n * 3 = 5 + 8 * 3 = 29");
    });
}

TEST_CASE("damaged debug information never stops a kernel from being read or watched") {
    const launch::DebugRunPointer run = launch::DebugRunner().debug_run(ran(R"(struct S { int a[2]; S* next; };
__global__ void k(int* out) {
    __shared__ int tile[2][2];
    S s = {{1, 2}, &s};
    for (int i = 0; i < 2; ++i) tile[1][i] = s.a[i];
    out[0] = tile[1][1];
})",
                                                                            {{1}, {1}}));
    const std::string& text = run->input.program->module->text;
    std::vector<size_t> numbers;
    for (size_t at = text.find(".section"); (at = text.find(".b8 ", at + 1)) != std::string::npos;)
        numbers.push_back(at + 4);
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must come back
    size_t with_variables = 0;
    for (int round = 0; round < 400; ++round) {
        std::string damaged = text;
        const size_t at = numbers[random() % numbers.size()];
        damaged.replace(at, damaged.find_first_of(",\n", at) - at, std::to_string(random() % 256));
        launch::DebugRun copy = *run;
        const auto module = std::make_shared<ptx::Module>(ptx::parse(damaged, run->of->build->request.source.name));
        copy.debug_program =
            std::make_shared<cpu::Program>(cpu::decode(module, run->of->kernel->symbol, {.stepping = true}));
        with_variables += stop_of(copy, 0, {6}).variables.empty() ? 0 : 1;
    }
    CHECK(with_variables > 100);
    CHECK(with_variables < 400);
}

}  // namespace
}  // namespace wb::test
