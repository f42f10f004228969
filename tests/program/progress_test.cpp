// What a long run says about itself.
#include "program/run_text.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

TEST_CASE("a long run names its time, and the constants that make it long") {
    program::RunRecord record;
    record.texts["main.cu"] = "#define WIDTH (1 << 12)\n// const int OLD = 5000;\nconst int STEPS = 5000;\n";
    record.progress = {.launch = 11,
                       .kernel = "heat",
                       .finished = 1,
                       .blocks = 2,
                       .seconds = 0.5,
                       .later_launches = 4989,
                       .later_seconds = 4989,
                       .repeats = 5000,
                       .threads = 1 << 24};
    CHECK(
        program::running_state(record) ==
        "Launch 11 of about 5,000 is running. The whole run needs about 83 min more, unless a loop ends early. To make "
        "the run shorter, reduce `WIDTH` (now 4,096) or `STEPS` (now 5,000).");
    record.texts.clear();
    record.progress = {.launch = 1,
                       .kernel = "product",
                       .finished = 1,
                       .blocks = 1000,
                       .seconds = 9,
                       .threads = 1 << 26,
                       .size = 8192,
                       .size_parameter = "n"};
    CHECK(program::running_state(record).ends_with(
        "needs about 2 h more. To make the run shorter, reduce `n` (now 8,192)."));
    record.progress->seconds = 0.01;
    CHECK(program::running_state(record).ends_with("needs about 10 s more."));
}

TEST_CASE("the launches to come are counted, and the copy that counts them leaves nothing behind") {
    const platform::TemporaryFolder folder;
    const std::string code = R"(#include <cstdio>
__global__ void bump(int* d) { d[blockIdx.x * 256 + threadIdx.x] += 1; }
int main(int count, char**) {
    int* d;
    cudaMalloc(&d, 1 << 26), cudaMemset(d, 0, 1 << 26);
    FILE* early = fopen("early", "w");
    for (int i = 0; i < 7000 * count; ++i) bump<<<1 << 16, 256>>>(d);
    fputs("text", early), fclose(early), fopen("late", "w"), remove("early"), puts("done");
})";
    std::stop_source stop;
    program::ProgramRun run;
    journal::LaunchProgress seen;
    const auto changed = [&] {
        if (const auto& now = run.record.progress; now && now->later_launches != 0) seen = *now;
        if (seen.launch != 0 || run.record.seconds > 60) stop.request_stop();
    };
    run.perform({.sources = {{"main.cu", code}}}, {.folder = folder.path(), .changed = changed}, stop.get_token());
    CHECK(seen.launch + seen.later_launches == 7000);
    CHECK(seen.repeats == 7000);
    CHECK(run.record.output.empty());
    CHECK(std::filesystem::file_size(folder.path() / "early") == 0);
    CHECK_FALSE(std::filesystem::exists(folder.path() / "late"));
}

}  // namespace
}  // namespace wb::test
