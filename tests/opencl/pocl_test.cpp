// PoCL referees the built-ins and the exported host program at once: the program runs there, and what it prints must be
// what the CPU engine computed, both from the optimised build and from the one for stepping.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "export/programs.hpp"
#include "launch/debug_run.hpp"
#include "platform/system.hpp"
#include "support/opencl.hpp"

namespace wb::test {
namespace {

platform::ProcessResult on_pocl(const launch::LaunchResult& result, const std::string& file = "host.c") {
    const auto compiler = platform::find_on_path(file.ends_with(".c") ? "cc" : "c++");
    if (!compiler || !std::filesystem::exists("/etc/OpenCL/vendors/pocl.icd") ||
        !std::filesystem::exists("/usr/include/CL/cl.h"))
        skip_without_tool("PoCL is not installed: run tests/system-packages.sh opencl");
    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / file, exporting::opencl_program(result, file));
    const platform::ProcessResult built = platform::run_tool(
        {*compiler, "-Wall", "-Wextra", "-Werror", "-DCELLS_SHOWN=100000", file, "-lOpenCL"}, folder.path());
    REQUIRE_MESSAGE(built.status == 0, built.errors);
    return platform::run_tool(
        {"env", "OCL_ICD_VENDORS=pocl.icd", "POCL_CACHE_DIR=" + folder.path().string(), "./a.out"}, folder.path(),
        {std::chrono::seconds(300)});
}

// OpenCL allows the mathematical functions up to 16 units in the last place, on each side.
template <class T>
bool agrees(const std::string& printed, T value) {
    if constexpr (std::is_floating_point_v<T>) {
        const double theirs = std::stod(printed);
        return theirs == value ||
               std::abs(theirs - value) <= 32 * std::numeric_limits<T>::epsilon() * std::max(1.0, std::abs(theirs));
    } else {
        return printed == std::to_string(value);
    }
}

void compare(const std::string& printed, const Trace& trace) {
    CHECK(printed.substr(0, trace.output.size()) == trace.output);
    std::istringstream words(printed.substr(trace.output.size()));
    for (const BufferTrace& buffer : trace.buffers) {
        std::string word, wrong;
        words >> word;
        REQUIRE(word == buffer.spec.name + ":");
        for (size_t cell = 0; cell < buffer.spec.cells(); ++cell) {
            REQUIRE(static_cast<bool>(words >> word));
            buffer.visit_value(cell, [&](auto value) {
                if (!agrees(word, value) && wrong.size() < 500)
                    wrong += fmt::format("{}[{}] is {}, not {}\n", buffer.spec.name, cell, value, word);
            });
        }
        CHECK(wrong == "");
    }
}

}  // namespace

TEST_CASE("Kernels that cover the built-ins give what PoCL gives") {
    for (const launch::LaunchResultPointer& result : opencl_samples()) {
        INFO(result->build->request.source.name);
        const platform::ProcessResult finished = on_pocl(*result);
        REQUIRE_MESSAGE(finished.status == 0, finished.errors);
        compare(finished.output, result->traced.trace);

        const launch::DebugRunPointer debug_run = launch::DebugRunner().debug_run(result);
        INFO("the build for stepping");
        CHECK(debug_run->as_written);
        Trace stepped;
        cpu::Engine().run(*debug_run->input.program, result->launch, stepped, {});
        compare(finished.output, stepped);
    }
}

TEST_CASE("The host program is C++ too, and prints text as text") {
    const std::string code = launch::read_source("../kernels/opencl_greeting.cl").text + "// \"?\?/ \\ é\n";
    CHECK(on_pocl(*launched_opencl(code, {{2}, {7}, {"char[14]"}}), "host.cpp").output == "text:\nHello, OpenCL!\n");
}

TEST_CASE("A launch that Warpbook refuses fails in the host program with the same error") {
    const auto result =
        launched_opencl("kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k() {}", {{2}, {4}});
    CHECK(std::string(result->illegal.opencl_error) == "CL_INVALID_WORK_GROUP_SIZE");
    const platform::ProcessResult finished = on_pocl(*result);
    CHECK(finished.status == 1);
    CHECK(finished.errors.ends_with("launch: OpenCL error -54\n"));
}

}  // namespace wb::test
