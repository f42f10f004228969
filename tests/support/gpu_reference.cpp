#include "support/gpu_reference.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <cmath>

#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

constexpr size_t kThreads = GeneratedKernel::kThreads;
constexpr size_t kSampleStride = 37;

uint64_t bits_at(const Trace& trace, size_t step, size_t thread) {
    return read_as<uint64_t>(&trace.buffers[0].bytes[(step * kThreads + thread) * sizeof(uint64_t)]);
}

bool agree(const GeneratedKernel::Step& step, uint64_t cpu, uint64_t gpu) {
    if (cpu == gpu || step.exact()) return cpu == gpu;
    // A result that is a last digit too large may have become infinite.
    constexpr double kLargest = std::numeric_limits<double>::max();
    const auto ours = std::bit_cast<double>(cpu), theirs = std::clamp(std::bit_cast<double>(gpu), -kLargest, kLargest);
    return std::isfinite(theirs) &&
           std::abs(ours - theirs) <= step.tolerance.relative * std::max(std::abs(theirs), step.tolerance.floor);
}

// FNV-1a.
uint64_t hash(std::span<const std::byte> bytes, uint64_t so_far = 0xcbf29ce484222325) {
    for (const std::byte byte : bytes) so_far = (so_far ^ static_cast<uint64_t>(byte)) * 0x100000001b3;
    return so_far;
}

void require_clean(const Trace& trace) {
    if (!trace.faults.empty()) throw std::runtime_error(analysis::findings_of(trace).front().message);
}

}  // namespace

Trace run_stepping(const launch::Build& stepping, const launch::LaunchResult& result) {
    if (!stepping.module) throw std::runtime_error(stepping.log + stepping.refusal);
    Trace trace;
    cpu::Engine().run(cpu::decode(stepping.module, result.kernel->symbol, {.stepping = true}), result.launch, trace);
    return trace;
}

void record(const std::string& name, const std::string& text) {
    const char* folder = std::getenv("WARPBOOK_RECORD");
    if (folder == nullptr) return;
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    std::filesystem::create_directories(file.parent_path());
    platform::write_text(file, text);
}

launch::LaunchResultPointer run_generated(compile::Compiler& with, const GeneratedKernel& kernel) {
    const launch::BuildPointer build = launch::build(with, {"generated.cu", kernel.code}, "");
    launch::LaunchResultPointer result = launch::Launcher().launch(
        build,
        {.shape = kernel.shape, .arguments = {{"out", fmt::format("ulong[{}x{}]", kThreads, kernel.steps.size())}}});
    if (!result->ran()) throw std::runtime_error(build->module ? result->refusal : build->log + build->refusal);
    require_clean(result->traced.trace);
    return result;
}

Trace run_generated_stepping(compile::Compiler& with, const launch::LaunchResult& result) {
    Trace trace = run_stepping(*launch::build_with_debug_info(with, *result.build), result);
    require_clean(trace);
    return trace;
}

std::string first_difference(const GeneratedKernel& kernel, const Trace& cpu, const Trace& gpu) {
    for (size_t step = 0; step < kernel.steps.size(); ++step)
        for (size_t thread = 0; thread < kThreads; ++thread) {
            const uint64_t ours = bits_at(cpu, step, thread), theirs = bits_at(gpu, step, thread);
            if (agree(kernel.steps[step], ours, theirs)) continue;
            const std::string& code = kernel.steps[step].code;
            std::string text = fmt::format("{} gives thread {} {:#x}, not {:#x}; with", code, thread, ours, theirs);
            for (size_t earlier = 0; earlier < step; ++earlier)
                if (std::ranges::any_of(std::string_view(" ,;)"), [&](char next) {
                        return code.find(fmt::format("v{}{}", earlier, next)) != std::string::npos;
                    }))
                    text += fmt::format(" v{}={:#x}", earlier, bits_at(gpu, earlier, thread));
            return text;
        }
    return {};
}

std::string digest(const GeneratedKernel& kernel, const Trace& trace) {
    constexpr size_t kRowSize = kThreads * sizeof(uint64_t);
    uint64_t exact = hash({});
    std::string samples;
    for (size_t step = 0; step < kernel.steps.size(); ++step) {
        if (kernel.steps[step].exact())
            exact = hash(std::span(trace.buffers[0].bytes).subspan(step * kRowSize, kRowSize), exact);
        else
            for (size_t thread = 0; thread < kThreads; thread += kSampleStride)
                samples += fmt::format(" {:x}", bits_at(trace, step, thread));
    }
    return fmt::format("{:x} {:x}{}", hash(std::as_bytes(std::span(kernel.code))), exact, samples);
}

bool matches_digest(const GeneratedKernel& kernel, const Trace& trace, std::string_view recorded) {
    const std::string line = digest(kernel, trace);
    const std::vector<std::string_view> ours = split(line, ' '), theirs = split(recorded, ' ');
    if (ours[0] != theirs[0])
        throw std::runtime_error("The generator has changed, so its kernels must be recorded again.");
    const auto bits = [](std::string_view word) { return std::stoull(std::string(word), nullptr, 16); };
    bool same = ours[1] == theirs.at(1);
    size_t word = 2;
    for (const GeneratedKernel::Step& step : kernel.steps)
        for (size_t thread = 0; !step.exact() && thread < kThreads; thread += kSampleStride, ++word)
            same &= agree(step, bits(ours[word]), bits(theirs.at(word)));
    return same;
}

launch::LaunchConfig coverage_launch(const std::string& kernel) {
    return {.kernel = kernel,
            .shape = {{2}, {64}},
            .arguments = {{"out", "int[128]=0"}, {"in", "int[512]=iota"}, {"box", "{3, 0.5f, -7, 11}"}},
            .shared_bytes = 512};
}

std::vector<CoverageCase> coverage_cases() {
    std::vector<CoverageCase> cases;
    launch::Launcher launcher;
    for (const std::string name : {"language", "memory", "numbers", "textbook", "groups", "library"}) {
        const launch::BuildPointer build =
            compiled(platform::read_text("data/coverage/" + name + ".cu", limits::kSourceBytes));
        const launch::BuildPointer stepping = launch::build_with_debug_info(compiler(), *build);
        for (const signature::Kernel& kernel : build->kernels) {
            if (kernel.parameters.empty()) continue;  // CUB brings an empty kernel of its own
            cases.push_back({kernel.name, launcher.launch(build, coverage_launch(kernel.name)), stepping});
        }
    }
    return cases;
}

std::string listing(const std::string& name, const Trace& trace) {
    return fmt::format("{} {}", name, fmt::join(values_of(trace.buffers[0]), " "));
}

}  // namespace wb::test
