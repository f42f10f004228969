// clang and the translator against NVIDIA's compiler, and against what a GPU gave.
#include "platform/system.hpp"
#include "support/finding_cases.hpp"
#include "support/gpu_reference.hpp"
#include "support/opencl.hpp"
#include "support/recordings.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"
#include "workbook/examples.hpp"

namespace wb::test {
namespace {

compile::Source refereed_file(const std::string& folder, const std::string& name) {
    return {name, platform::read_text("data/" + folder + "/" + name, limits::kSourceBytes)};
}

// The referee checks that NVIDIA's compiler finds the same ones.
std::vector<std::string> kernels_in(const compile::Source& source) {
    const WithClang clang;
    const launch::BuildPointer build = launch::build(compiler(), source, "");
    REQUIRE_MESSAGE(!build->kernel_names.empty(), build->log, build->refusal);
    return build->kernel_names;
}

TEST_CASE("Both compilers agree on the recorded launches") {
    Referee referee(Referee::Steps::Compared);
    for (const RecordedCase& each : recorded_cases()) {
        const WithClang clang;
        launch::LaunchConfig config = config_for(*compiled(each.code), each.call);
        config.step_budget = FindingCase::kSteps;
        const Referee::Side ours = referee.compare(each.name, config);
        if (ours.result->ran() && each.recorded.contains("buffers")) check_buffers(ours.result->traced.trace, each);
    }
}

TEST_CASE("Both compilers agree on the built-in kernels") {
    Referee referee(Referee::Steps::Compared);
    for (const workbook::Example& example : workbook::examples()) {
        referee.compare(example.start.config.source.name, example.start.config);
        for (const workbook::Slide& slide : example.next) referee.compare(slide.config.source.name, slide.config);
    }
}

TEST_CASE("Both compilers agree on the coverage kernels, and both of clang's builds give the GPU's values") {
    const std::string recording = refereed_file("coverage", "gpu.txt").text;
    const std::vector<std::string_view> recorded = lines_of(recording);
    Referee referee(Referee::Steps::Ignored);
    // library.cu needs CUB and libcu++, which only NVIDIA's compiler has.
    for (const std::string name : {"language.cu", "memory.cu", "numbers.cu", "textbook.cu", "groups.cu"}) {
        const compile::Source source = refereed_file("coverage", name);
        for (const std::string& kernel : kernels_in(source)) {
            CAPTURE(kernel);
            launch::LaunchConfig config = coverage_launch(kernel);
            config.source = source;
            const Referee::Side ours = referee.compare(kernel, config);
            if (!ours.result->ran()) continue;
            Trace stepped;
            cpu::Engine().run(*ours.debug_run->input.program, ours.result->launch, stepped);
            CHECK(ours.debug_run->as_written);
            CHECK(std::ranges::count(recorded, listing(kernel, ours.result->traced.trace)) == 1);
            CHECK(std::ranges::count(recorded, listing(kernel, stepped)) == 1);
        }
    }
    const WithClang clang;
    CHECK(ran(refereed_file("coverage", "printf.cu").text, {{1}, {1}})->traced.trace.output ==
          refereed_file("coverage", "printf.out").text);
}

TEST_CASE("A coverage kernel that needs NVIDIA's libraries is refused by name") {
    const WithClang clang;
    const launch::BuildPointer build = launch::build(compiler(), refereed_file("coverage", "library.cu"), "");
    CHECK(build->module == nullptr);
    CHECK_MESSAGE(build->refusal.find("cub") != std::string::npos, build->refusal, build->log);
}

TEST_CASE("Both compilers agree on the findings and their advice") {
    Referee referee(Referee::Steps::Ignored);
    for (const std::string name :
         {"faulty.cu", "slips.cu", "classroom.cu", "synchronised.cu", "data.cu", "groups.cu"}) {
        const compile::Source source = refereed_file("findings", name);
        for (FindingCase& each : finding_cases_in(source.text)) {
            each.config.source = source;
            referee.compare(each.config.kernel, each.config);
        }
    }
}

TEST_CASE("Both compilers agree on students' kernels, and infer the same arguments") {
    Referee referee(Referee::Steps::Ignored);
    for (const std::string name : {"students.cu", "students.cl"}) {
        launch::LaunchConfig config{
            .source = refereed_file("referee", name), .shape = {{2}, {64}}, .extent = {128}, .shared_bytes = 256};
        for (const std::string& kernel : kernels_in(config.source)) {
            config.kernel = kernel;
            CHECK(referee.compare(kernel, config).result->ran());
        }
    }
}

TEST_CASE("The translator agrees with clang's own back end on OpenCL kernels") {
    Referee referee(Referee::Steps::Ignored);
    for (const launch::LaunchResultPointer& sample : opencl_samples()) {
        launch::LaunchConfig config{
            .source = sample->build->request.source, .kernel = sample->kernel->name, .shape = sample->launch.shape};
        for (size_t i = 0; i < sample->arguments.size(); ++i)
            config.arguments[sample->kernel->parameters[i].name] = sample->arguments[i];
        referee.compare(config.source.name, config);
    }
}

TEST_CASE("Generated kernels from clang give the GPU's values") {
    const WithClang clang;
    const std::string recording = refereed_file("generated", "gpu.txt").text;
    const std::vector<std::string_view> lines = lines_of(recording);
    // All hundred take a minute.
    const uint32_t every = std::getenv("WARPBOOK_EVERY_SEED") != nullptr ? 1 : 8;
    for (const std::string_view line : std::span(lines).subspan(1)) {
        const auto seed = static_cast<uint32_t>(std::stoul(std::string(line)));
        if (seed % every != 0) continue;
        const std::string_view digest = line.substr(line.find(' ') + 1);
        const GeneratedKernel kernel = generate_kernel(seed);
        const auto check = [&](const launch::LaunchResult& result, const Trace& trace) {
            const bool matches = matches_digest(kernel, trace, digest);
            CHECK(matches);
            if (matches) return;
            const WithClang nvidia(false);
            MESSAGE(fmt::format("seed {}, {}: {}", seed, &trace == &result.traced.trace ? "optimised" : "debug",
                                first_difference(kernel, trace, run_generated(compiler(), kernel)->traced.trace)));
        };
        const launch::LaunchResultPointer result = run_generated(compiler(), kernel);
        check(*result, result->traced.trace);
        check(*result, run_generated_stepping(compiler(), *result));
    }
}

}  // namespace
}  // namespace wb::test
