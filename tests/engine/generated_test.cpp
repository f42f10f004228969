// Generated kernels against what a GPU made of them. gpu_generated_test makes the recording.
#include <span>

#include "platform/system.hpp"
#include "support/gpu_reference.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

TEST_CASE("generated kernels give the recorded values, and no findings") {
    const std::string recorded = platform::read_text("data/generated/gpu.txt", limits::kSourceBytes);
    const std::vector<std::string_view> lines = lines_of(recorded);
    REQUIRE(lines.size() > 100);
    // The first line names the GPU. Each other is a seed and its digest.
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto seed = static_cast<uint32_t>(std::stoul(std::string(line)));
        const std::string_view digest = line.substr(line.find(' ') + 1);
        CAPTURE(seed);
        const GeneratedKernel kernel = generate_kernel(seed);
        const launch::LaunchResultPointer result = run_generated(compiler(), kernel);
        CHECK(matches_digest(kernel, result->traced.trace, digest));
        if (seed % 7 == 0) CHECK(matches_digest(kernel, run_generated_stepping(compiler(), *result), digest));

        Trace plain;
        cpu::Engine().run(cpu::decode(result->build->module, result->kernel->symbol, {.simd = cpu::Simd::Sse2}),
                          result->launch, plain);
        CHECK(first_difference(kernel, plain, result->traced.trace) == "");
    }
}

}  // namespace
}  // namespace wb::test
