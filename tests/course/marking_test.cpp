// The data that an answer is given, and how near its results must be.
#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include "course/validation.hpp"
#include "support/cli.hpp"
#include "support/lessons.hpp"
#include "text/encoding.hpp"

namespace wb::test {
namespace {

constexpr const char* kFloats = "const float* in, float* out, int n";

TEST_CASE("floats get fractions, in buffers and in parameters, and once whole numbers that can be equal") {
    TestLesson scaled("const float* in, float* out, float a", "out[i] = a * in[i];");
    CHECK(scaled.mark("out[i] = in[i] * a;") == "passed");
    CHECK(scaled.mark("int x = in[i]; out[i] = a * x;") == "wrong-result");
    CHECK(scaled.mark("out[i] = 2 * in[i];") == "wrong-result");

    TestLesson given(kFloats, "out[i] = in[i] >= 5 ? in[i] : 0;", "",
                     "[[case]]\narguments.in = 'float[128]=random(0,9)'");
    CHECK(given.mark("out[i] = in[i] >= 5 ? (int)in[i] : 0;") == "wrong-result");
    CHECK(given.mark("out[i] = in[i] > 5 ? in[i] : 0;") == "wrong-result");
}

TEST_CASE("a variable with no initialiser gets fresh data, unless the kernel writes it") {
    for (const std::string space : {"__constant__", "static __device__"}) {
        TestLesson lesson(kFloats, "out[i] = in[i] * F[i % 2][i % 3];", "", "[[case]]", space + " float F[2][3];");
        CHECK(lesson.mark("out[i] = F[i & 1][i % 3] * in[i];") == "passed");
        CHECK(lesson.mark("out[i] = 0;") == "wrong-result");
        CHECK(lesson.mark("out[i] = in[i] * (i % 2 * 3 + i % 3);") == "wrong-result");
        CHECK(lesson.checker.check(lesson.lesson(), {"a.cu", "__global__ void k(const float*, float*, int) {}"}, 1)
                  .message.starts_with("The code must keep the variable `F`"));
    }
    TestLesson counting("int* out", "out[i] = atomicAdd(&seen[i], 1) + table[1] + zero[0];", "", "[[case]]",
                        "__device__ int seen[128]; __constant__ int table[2] = {3, 4}, zero[1] = {0};");
    CHECK(counting.mark("out[i] = 4;") == "passed");
}

TEST_CASE("the tolerance follows the size of each result, and of the terms that cancel in it") {
    TestLesson mixed(kFloats, "out[i] = in[i] * (i % 2 ? 1e-8f : 1e4f);");
    CHECK(mixed.mark("out[i] = i % 2 ? in[i] / 1e8f : in[i] * 1e4f;") == "passed");
    CHECK(mixed.mark("out[i] = i % 2 ? 0 : in[i] * 1e4f;") == "wrong-result");

    // What is left of three large terms is only their rounding.
    TestLesson flat(kFloats, "out[i] = 0.1f * in[i] + 0.7f * in[i ^ 1] - 0.8f * in[i ^ 2];", "",
                    "[[case]]\narguments.in = 'float[128]=54321.7'");
    CHECK(flat.mark("out[i] = (in[i] + 7.0 * in[i ^ 1] - 8.0 * in[i ^ 2]) / 10;") == "passed");

    for (const std::string type : {"float", "unsigned short"}) {
        TestLesson edges("const " + type + "* in, float* out",
                         "out[i] = 0.1f * in[i] - 0.3f * in[i ^ 1] + 0.2f * in[i ^ 2];", "data = [60000, 65535]");
        for (uint32_t seed = 0; seed < 5; ++seed) {
            CHECK(edges.mark("out[i] = (2.0 * in[i ^ 2] + in[i] - 3.0 * in[i ^ 1]) / 10;", seed) == "passed");
            CHECK(edges.mark("out[i] = (int)(0.1f * in[i]) - (int)(0.3f * in[i ^ 1]) + (int)(0.2f * in[i ^ 2]);",
                             seed) == "wrong-result");
        }
    }
}

TEST_CASE("a lesson can set its tolerance") {
    CHECK(TestLesson(kFloats, "out[i] = in[i];").mark("out[i] = in[i] * 1.005f;") == "wrong-result");
    CHECK(TestLesson(kFloats, "out[i] = in[i];", "tolerance = 0.01").mark("out[i] = in[i] * 1.005f;") == "passed");
    CHECK(TestLesson(kFloats, "out[i] = in[i];", "tolerance = 0").mark("out[i] = in[i] * 1.000001f;") ==
          "wrong-result");
    TestLesson grey("const int* in, int* out", "out[i] = in[i];", "absolute_tolerance = 1");
    CHECK(grey.mark("out[i] = in[i] - 1;") == "passed");
    CHECK(grey.mark("out[i] = in[i] + 2;") == "wrong-result");
    CHECK_THROWS_AS(TestLesson(kFloats, "", "tolerance = -1").lesson(), InputError);
}

TEST_CASE("printed numbers may differ by their rounding, and by nothing else") {
    const auto same = [](const char* got, const char* wanted) {
        return !course::first_different_line(got, wanted, {});
    };
    CHECK(same("sum 6573.412109\n", "sum 6573.413086"));
    CHECK(same(" -0.000000  5.5", "0.000000 5.5"));
    CHECK(same("999.999", "1000"));
    CHECK(same("1.00001e-07", "1e-07"));
    CHECK(same("123.5", "123.4"));
    CHECK_FALSE(same("0.000000", "0.000001"));
    CHECK_FALSE(same("1000000.0 0.4", "1000000.0 0.5"));
    CHECK_FALSE(same("100001", "100000"));
    CHECK_FALSE(same("7.000000", "7"));
    CHECK_FALSE(same("total 1.5", "sum 1.5"));
    CHECK_FALSE(same("nan", "1.5"));
    CHECK(course::first_different_line("a\nb", "a\nb\nc", {}) == 2);
}

TEST_CASE("one thread may not do the work of many, with or without a budget") {
    TestLesson sum("const int* in, int* out, int n", "atomicAdd(out, in[i]);");
    CHECK(sum.mark("if (i == 0) for (int j = 0; j < n; ++j) out[0] += in[j];") == "over-budget");
    CHECK(sum.mark("int v = in[i]; for (int d = 16; d; d /= 2) v += __shfl_down_sync(~0u, v, d); if (i % 32 == 0) "
                   "atomicAdd(out, v);") == "passed");
    const std::string by_block = "if (threadIdx.x == 0) for (int j = 0; j < 32; ++j) atomicAdd(out, in[i + j]);";
    CHECK(sum.mark(by_block) == "passed");
    CHECK(TestLesson("const int* in, int* out, int n", "atomicAdd(out, in[i]);", "",
                     "[[case]]\n[budget]\nreads_per_thread = 400")
              .mark(by_block) == "over-budget");
}

TEST_CASE("a kernel that only prints is judged by that, in any order") {
    TestLesson hello("int* out", R"(printf("%d\n", i);)");
    CHECK(hello.mark(R"(printf("%d\n", 127 - i);)") == "passed");
    CHECK(hello.mark("") == "wrong-result");
}

TEST_CASE("validate objects to a lesson that an empty answer, or one of zeros, passes") {
    const auto faults = [](const std::string& body) {
        return fmt::format("{}", course::Validator().faults_of({}, TestLesson(kFloats, body).lesson()));
    };
    CHECK(faults("out[i] = in[i];") == "[]");
    CHECK(faults("if (i > n) out[i] = in[i];").find("computes nothing passes") != std::string::npos);
    CHECK(faults("out[i] = in[i] - in[i];").find("only zeros passes") != std::string::npos);
}

TEST_CASE("how a right answer is saved, and what harmless things it includes, cost it nothing") {
    const TestLesson lesson(kFloats, "out[i] = in[i];");
    const std::string right = lesson.code("out[i] = in[i];");
    const std::map<std::string, std::string> files = {
        {"region.cu", "#pragma region K\n#pragma warning(disable: 4996)\n#pragma GCC optimize(\"O3\")\n" + right +
                          "#pragma endregion"},
        {"everything.cu", "#include <bits/stdc++.h>\nusing namespace std;" + right},
        {"WIDE.CU", encode(right, {TextForm::Encoding::Utf16LittleEndian, true})},
        {"\xCF\xF0\xE8.cu", "// \xCF\xF0\xE8\xE2\xE5\xF2\r\n" + right}};
    std::vector<std::string> command = {"check", lesson.folder(), "--csv"};
    for (const auto& [name, bytes] : files) platform::write_text(command.emplace_back(lesson.folder() / name), bytes);
    const platform::ProcessResult finished = warpbook(command);
    CHECK_MESSAGE(finished.status == 0, finished.output);
    CHECK(as_utf8(finished.output) == finished.output);
}

TEST_CASE("a disk with no room leaves a right answer undecided") {
    const TestLesson lesson(kFloats, "out[i] = in[i];");
    for (const std::string& name : {lesson.folder().string(), std::string("copy-back")}) {
        const std::string answer = course::lesson_called(name).folder / "solution.cu";
        // In blocks of 512 bytes: room for the source, and not for what nvcc makes of it.
        const platform::ProcessResult finished =
            platform::run_tool({"sh", "-c", "ulimit -f 200; exec \"$@\"", "sh", platform::program_path("warpbook"),
                                "check", name, answer, "--csv", "--run-programs"});
        CHECK_MESSAGE(finished.output.find(",false,undecided,") != std::string::npos, finished.output);
        CHECK(finished.status == 2);
    }
}

}  // namespace
}  // namespace wb::test
