// The figures of docs/performance.md. Each launch is a full one, with its trace and every check; no result is reused.
#include <nlohmann/json.hpp>

#include "explain/explain.hpp"
#include "grading.hpp"
#include "logs.hpp"
#include "platform/system.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "window.hpp"
#include "workbook/link.hpp"
#include "workload.hpp"

namespace wb {
namespace {

using tasks::median;
using tasks::Stopwatch;

// The whole command is timed, so starting, reading the catalogue and reading the file all count.
void measure_explaining() {
    constexpr int kRuns = 5;
    const platform::TemporaryFolder folder;
    fmt::print("warpbook explain, on a log of 10 MB\n");
    for (const SampleLog& log : sample_logs(10'000'000)) {
        if (explain::explain(log.text).problems.size() != log.problems)
            throw std::logic_error("the log was explained wrongly");
        platform::write_text(folder.path() / "build.log", log.text);
        std::vector<double> times;
        for (int i = 0; i < kRuns; ++i) {
            const Stopwatch stopwatch;
            const platform::ProcessResult finished =
                platform::run_tool({platform::program_path("warpbook"), "explain", "build.log"}, folder.path());
            if (finished.status != 1) throw std::runtime_error(finished.errors);
            times.push_back(stopwatch.milliseconds());
        }
        fmt::print("  {:23}{:9.2f} ms\n", log.name, median(times));
    }
}

void measure_programs() {
    const platform::ProcessResult finished = platform::run_tool(
        {platform::program_path("warpbook"), "run", "-O3", "-Xcompiler", "-march=native", WARPBOOK_COURSE_SIZED}, {},
        {std::chrono::minutes(10)});
    if (finished.status != 0) throw std::runtime_error(finished.errors);
    fmt::print("warpbook run, with every check on\n{}", finished.output);
}

// What browser.js compares the site with, as JSON. Each launch comes with a link that opens it.
void print_baseline() {
    nlohmann::json launches;
    for (const Workload& work : engine_workloads()) {
        const workbook::Link link{.kind = workbook::Link::Kind::Code, .slide = {.config = work.config}};
        launches.push_back(
            {{"name", work.name}, {"fragment", fragment_of(link).value()}, {"ms", relaunch_ms(work.config, true)}});
    }
    fmt::print("{}\n", nlohmann::json{{"launches", launches}, {"edit_ms", time_edits().to_picture_ms}}.dump());
}

}  // namespace
}  // namespace wb

// An argument picks one part: engines, frame, clicks, window, stepping, explain, programs or check.
int main(int argc, char** argv) {
    try {
        for (const auto& [name, measure] : {std::pair<std::string_view, void (*)()>("engines", wb::measure_engines),
                                            {"frame", wb::measure_changes},
                                            {"clicks", wb::measure_clicks},
                                            {"window", wb::measure_window},
                                            {"stepping", wb::measure_stepping},
                                            {"explain", wb::measure_explaining},
                                            {"programs", wb::measure_programs},
                                            {"check", wb::measure_grading}})
            if (argc == 1 || name == argv[1]) measure();
        if (argc > 1 && std::string_view(argv[1]) == "baseline") wb::print_baseline();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpbook-benchmark: %s\n", error.what());
        return 1;
    }
}
