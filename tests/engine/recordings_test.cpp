// The CPU engine against a real GPU.
#include "support/recordings.hpp"

#include "text/text.hpp"

namespace wb::test {
namespace {

void check_metrics(const Trace& trace, const nlohmann::json& recorded) {
    const analysis::MemoryCounters c = analysis::total_counters(trace);
    const std::map<std::string, uint64_t> counted = {
        {"global_load_requests", c.global_load_requests},   {"global_load_sectors", c.global_load_sectors},
        {"global_store_requests", c.global_store_requests}, {"global_store_sectors", c.global_store_sectors},
        {"shared_load_conflicts", c.shared_load_conflicts}, {"shared_store_conflicts", c.shared_store_conflicts}};
    for (const auto& [name, count] : recorded.items()) CHECK(counted.at(name) == count.get<uint64_t>());
}

void check_findings(const std::vector<analysis::Finding>& findings, std::string_view expect) {
    const std::string found = summary_of(findings);
    if (expect == "clean") {
        CHECK(found == "");
        return;
    }
    const std::vector<std::string_view> parts = split(expect, ':');
    CHECK_MESSAGE(
        std::ranges::any_of(split(parts[1], ','),
                            [&](std::string_view line) { return found == fmt::format("{}:{}", parts[0], line); }),
        found);
}

TEST_CASE("values, counters and findings are those recorded") {
    for (const RecordedCase& each : recorded_cases()) {
        CAPTURE(each.name);
        const launch::LaunchResultPointer result = ran(each.code, each.call);
        check_findings(result->findings, each.expect);
        if (each.recorded.contains("buffers")) check_buffers(result->traced.trace, each);
        if (each.recorded.contains("metrics")) check_metrics(result->traced.trace, each.recorded["metrics"]);
    }
}

TEST_CASE("every instruction set, and the stepping build, give the recorded values") {
    cpu::Engine engine;
    Trace trace;
    for (const RecordedCase& each : recorded_cases()) {
        if (!each.recorded.contains("buffers")) continue;
        CAPTURE(each.name);
        const launch::LaunchResultPointer result = ran(each.code, each.call);
        for (const cpu::Simd simd : {cpu::Simd::Sse2, cpu::Simd::Avx2, cpu::Simd::Avx512}) {
            if (simd > cpu::best_simd()) continue;
            engine.run(cpu::decode(result->build->module, result->kernel->symbol, {.simd = simd}), result->launch,
                       trace);
            check_buffers(trace, each);
        }
        const launch::BuildPointer stepping = launch::build_with_debug_info(compiler(), *result->build);
        engine.run(cpu::decode(stepping->module, result->kernel->symbol, {.stepping = true}), result->launch, trace);
        check_buffers(trace, each);
        check_findings(analysis::findings_of(trace), each.expect);
    }
}

}  // namespace
}  // namespace wb::test
