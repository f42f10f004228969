// A whole program's launch has its variables and its declared shapes, as a kernel on its own has.
#include "replay/variables.hpp"

#include "launch/captured_launch.hpp"
#include "launch/debug_run.hpp"
#include "program/capture.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

TEST_CASE("a program's launch shows variables, and its findings use declared shapes") {
    const program::RunRecord record = run_code(R"(__global__ void k(float* out, int n) {
    __shared__ float As[4][8];
    bool inside = threadIdx.x < n;
    float* cell = out + threadIdx.x;
    if (inside)
        *cell = As[1][threadIdx.x];
}
int main() { float* d; cudaMalloc(&d, 16); k<<<1, 4>>>(d, 4); cudaDeviceSynchronize(); cudaFree(d); })",
                                               {.save_bytes = 1 << 20});
    const std::vector<program::Finding> findings = program::findings_of(record);
    REQUIRE(!findings.empty());
    CHECK_MESSAGE(findings[0].message.find("reads As[1][0]") != std::string::npos, findings[0].message);

    const auto step = std::ranges::find_if(record.steps, [](const program::Step& each) { return !!each.call.launch; });
    const launch::LaunchConfig config = program::config_of(record.executable, *step->call.launch);
    const launch::DebugRunPointer run =
        launch::DebugRunner().debug_run(launch::Launcher().launch(config.captured->build, config));
    const replay::ThreadVariables thread = variables_before(run->input, std::array{2U}, {6}).front();
    REQUIRE(thread.variables.size() == 4);
    CHECK(thread.find("n")->text == "4");
    CHECK(thread.find("inside")->text == "true");
    CHECK(thread.find("cell")->text == "&out[2]");
}

}  // namespace
}  // namespace wb::test
