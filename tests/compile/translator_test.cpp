// What the translator does that no comparison with NVIDIA's compiler shows.
#include "support/kernels.hpp"
#include "support/referee.hpp"

namespace wb::test {
namespace {

TEST_CASE("What the translator does not know is refused by name, and stops no other kernel") {
    const WithClang clang;
    const launch::BuildPointer build = compiled(R"(
        __global__ void plain(int* out) { out[0] = 7; }
        __global__ void unknown(int* out) { out[0] = __builtin_readcyclecounter(); }
        __global__ void sized(int* out) { int* cells = (int*)__builtin_alloca(out[0]); cells[out[1]] = 1; out[2] = cells[out[3]]; })");
    const auto launch_of = [&](const std::string& kernel) {
        return launch::Launcher().launch(build, {.kernel = kernel, .arguments = {{"out", "int[4]=0"}}});
    };
    CHECK(values_of(launch_of("plain")->traced.trace.buffers.at(0)).at(0) == 7);
    CHECK(launch_of("unknown")->refusal == "Warpbook cannot run code that uses llvm_readcyclecounter.");
    CHECK(launch_of("sized")->refusal.find("chosen_at_run_time") != std::string::npos);
}

}  // namespace
}  // namespace wb::test
