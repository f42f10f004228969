// What is found in the kernels of data/findings, in both builds.
//
// A line such as "// <<<2, 64>>>" starts a case, which holds one kernel. A line that ends in "// finds KIND" must be
// named by a finding of that kind, as the place or as the other party, and no finding may name any other line.
// "// finds KIND with -G" is a fault that the optimiser hides.
#include <fmt/ranges.h>

#include <set>

#include "platform/system.hpp"
#include "support/referee.hpp"
#include "text/text.hpp"
#include "workbook/review.hpp"

namespace wb::test {
namespace {

using Marks = std::set<std::string>;  // such as "race:4"

constexpr uint64_t kSteps = 20'000'000;  // so that endless loops end sooner

struct Case {
    workbook::Setup setup;
    Marks optimised, stepping;
};

workbook::Setup setup_from(std::string_view launch) {
    std::vector<uint32_t> numbers;
    for (const std::string_view word : split(launch, ','))
        numbers.push_back(static_cast<uint32_t>(std::stoul(std::string(word))));
    numbers.resize(3);
    return {.shape = {{numbers[0]}, {numbers[1]}},
            .arguments = {{"out", "int[1024]=0"},
                          {"in", "int[1024]=iota"},
                          {"unset", "int[1024]"},
                          {"x", "float[1024]=iota"},
                          {"y", "float[1024]=0"}},
            .shared_bytes = numbers[2],
            .step_budget = kSteps};
}

std::vector<Case> cases_in(const std::string& code) {
    std::vector<Case> cases;
    uint32_t number = 0;
    for (const std::string_view line : lines_of(code)) {
        ++number;
        const auto after = [&](std::string_view lead) {
            const size_t at = line.find(lead);
            return at == std::string_view::npos ? "" : line.substr(at + lead.size());
        };
        if (const std::string_view launch = after("// <<<"); !launch.empty()) cases.push_back({setup_from(launch)});
        if (const std::string_view name = after("__global__ void "); !name.empty())
            cases.back().setup.kernel = name.substr(0, name.find('('));
        if (const std::string_view kind = after("// finds "); !kind.empty()) {
            const std::string mark = fmt::format("{}:{}", kind.substr(0, kind.find(' ')), number);
            cases.back().stepping.insert(mark);
            if (!kind.ends_with("-G")) cases.back().optimised.insert(mark);
        }
    }
    return cases;
}

std::string spelled(const Marks& marks) { return fmt::format("{}", fmt::join(marks, " ")); }

std::string found_in(const Trace& trace) {
    Marks marks;
    for (const analysis::Finding& finding : analysis::findings_of(trace)) {
        const Fault& fault = finding.fault;
        marks.insert(fmt::format("{}:{}", analysis::kind_name(fault.kind), finding.line));
        if (fault.kind == FaultKind::Race || fault.detail == Detail::OtherBarrier)
            marks.insert(fmt::format("{}:{}", analysis::kind_name(fault.kind), fault.other.line));
    }
    return spelled(marks);
}

Trace run(const workbook::Build& build, const workbook::Outcome& outcome, uint32_t seed, ThreadNumber favoured) {
    const bool stepping = build.request.mode == compile::Mode::Stepping;
    Launch launch = outcome.launch;
    launch.seed = seed;
    Trace trace;
    cpu::Engine().run(cpu::decode(build.module, outcome.kernel->symbol, {.stepping = stepping}), launch, trace,
                      {.step_budget = kSteps, .favoured = favoured});
    return trace;
}

void check_file(const std::string& name) {
    const std::string code = platform::read_text("data/findings/" + name, limits::kSourceBytes);
    const workbook::BuildPointer optimised = compiled(code);
    const workbook::BuildPointer stepping = workbook::build_for_stepping(compiler(), *optimised);
    REQUIRE_MESSAGE(stepping->module != nullptr, stepping->log, stepping->refusal);
    const std::vector<Case> cases = cases_in(code);
    REQUIRE(cases.size() == optimised->kernels.size());
    for (const Case& each : cases) {
        CAPTURE(each.setup.kernel);
        const workbook::OutcomePointer outcome = workbook::Launcher().launch(optimised, each.setup);
        REQUIRE_MESSAGE(outcome->ran(), outcome->refusal);
        CHECK(found_in(outcome->traced.trace) == spelled(each.optimised));
        CHECK(found_in(run(*stepping, *outcome, 0, kNobody)) == spelled(each.stepping));
        if (!each.stepping.empty()) continue;
        // A correct kernel is correct in any order.
        CHECK(found_in(run(*stepping, *outcome, 3, kNobody)) == "");
        CHECK(found_in(run(*stepping, *outcome, 0, each.setup.shape.threads() - 2)) == "");
    }
}

TEST_CASE("each fault is found, with its kind and its lines") { check_file("faulty.cu"); }
TEST_CASE("the usual slips in textbook kernels are found") { check_file("slips.cu"); }
TEST_CASE("textbook kernels raise nothing") { check_file("classroom.cu"); }
TEST_CASE("barriers, hand-offs and locks raise nothing") { check_file("synchronised.cu"); }
TEST_CASE("padding, local arrays and guarded reads raise nothing") { check_file("data.cu"); }
TEST_CASE("a cooperative group orders its own threads and no others") { check_file("groups.cu"); }

TEST_CASE("an unwritten member of a copied struct is a fault only if it is used") {
    const auto found = [](const std::string& result) {
        const workbook::OutcomePointer outcome =
            ran("__global__ void k(float* y) { __shared__ float2 s[32]; const int t = threadIdx.x; s[t].x = t; "
                "__syncwarp();\n"
                "const float2 pair = s[31 - t];\ny[t] = " +
                    result + "; }",
                {{1}, {32}});
        return summary_of(workbook::Reviewer().review(outcome)->findings);
    };
    CHECK(found("pair.x + pair.y") == "uninitialized-read:2");
    CHECK(found("pair.x") == "");
}

TEST_CASE("the advice for a race on one line would end that race, and orderly sharing raises no alarm") {
    const auto outcome_of = [](const std::string& body) {
        return ran("__global__ void k(int* d) { const int t = threadIdx.x; " + body + " }", {{1}, {64}, {"int[65]=1"}});
    };
    const auto advice = [&](const std::string& body) { return outcome_of(body)->findings.at(0).advice; };
    CHECK(advice("d[0] += t;").ends_with("or use an atomic."));
    CHECK(advice("d[t] += d[t + 1];").ends_with("write after a __syncthreads()."));
    CHECK(outcome_of("d[0] += t;")->traced.verdict(0).starts_with("1 cell written **64 times**"));
    CHECK(outcome_of("atomicAdd(d, t);")->traced.verdict(0).starts_with("1 cell written 64 times"));
}

TEST_CASE("favouring one thread or another changes the result of a race, and of nothing else") {
    const auto differs = [](const std::string& body) {
        const workbook::OutcomePointer outcome =
            ran("__global__ void k(int* d) { __shared__ int s[64]; const int t = threadIdx.x; " + body + " }",
                {{1}, {64}, {"int[64]=0"}});
        const workbook::BuildPointer stepping = workbook::build_for_stepping(compiler(), *outcome->build);
        const auto differs_in = [&](const workbook::Build& build) {
            return run(build, *outcome, 0, 2).buffers[0].bytes != run(build, *outcome, 0, 3).buffers[0].bytes;
        };
        CHECK(differs_in(*stepping) == differs_in(*outcome->build));
        return differs_in(*stepping);
    };
    CHECK(differs("d[0] += t;"));
    CHECK(differs("s[t] = t; d[t] = s[t ^ 1];"));
    CHECK_FALSE(differs("atomicAdd(d, t);"));
    CHECK_FALSE(differs("s[t] = t; __syncthreads(); d[t] = s[t ^ 1];"));
}

}  // namespace
}  // namespace wb::test
