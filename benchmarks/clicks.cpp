// From a click on a cell to the frame that lights its sources or what it affects, beside the launch's own time.
#include <thread>

#include "platform/system.hpp"
#include "support/ui_driver.hpp"
#include "tasks/stopwatch.hpp"
#include "text/text.hpp"
#include "window.hpp"
#include "workload.hpp"

namespace wb {
namespace {

constexpr const char* kConvolution = R"(
__constant__ float filter[49];
__global__ void convolve(const float* in, float* out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0;
    for (int dy = -3; dy <= 3; ++dy)
        for (int dx = -3; dx <= 3; ++dx)
            if (x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height)
                sum += filter[(dy + 3) * 7 + dx + 3] * in[(y + dy) * width + x + dx];
    out[y * width + x] = sum;
})";

constexpr const char* kAtomicSum = R"(
__global__ void sum(const int* in, int* total) { atomicAdd(total, in[blockIdx.x * blockDim.x + threadIdx.x]); })";

constexpr const char* kVectorSum = R"(
__global__ void add(const float* a, const float* b, float* c) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = a[i] + b[i];
})";

compile::Source recorded_source(const std::string& file) {
    return {file, platform::read_text(WARPBOOK_RECORDED_KERNELS + file, limits::kSourceBytes)};
}

// Each click is on another cell, so no answer is reused.
double click_ms(test::UiDriver& driver, const std::string& array) {
    constexpr int kClicks = 9;
    workbook::Viewer& viewer = driver.viewer();
    const auto cells = static_cast<int64_t>(viewer.display().overview->find(array)->view->coverage.cells);
    std::vector<double> times;
    for (int64_t click = 1; click <= kClicks; ++click) {
        viewer.pin({view::Selection::Kind::Thread, 0});
        driver.settle();
        const view::Selection cell{view::Selection::Kind::Cell, click * 7919 % cells, {array}};
        const tasks::Stopwatch stopwatch;
        viewer.pin(cell);
        for (driver.frame(); !viewer.display().relation || viewer.display().relation->question.selection != cell;
             driver.frame()) {
            if (!viewer.remark().empty()) throw std::runtime_error(viewer.remark());
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        times.push_back(stopwatch.milliseconds());
    }
    return tasks::median(times);
}

void measure_clicks_in(const launch::LaunchConfig& config, const std::vector<std::string>& arrays) {
    const double launch_ms = relaunch_ms(config, true);
    test::UiDriver driver;
    driver.state().follow({.config = config});
    driver.settle();
    const tasks::Stopwatch stopwatch;
    const replay::Dataflow first(driver.book().pipeline.debug_run()->input);
    fmt::print("  {}: the launch {:.2f} ms, its first replay {:.0f} ms\n", config.source.name, launch_ms,
               stopwatch.milliseconds());
    for (const std::string& array : arrays) {
        const double ms = click_ms(driver, array);
        fmt::print("    a cell of {:11}{:9.2f} ms {:6.1f} times\n", array, ms, ms / launch_ms);
    }
}

}  // namespace

void measure_clicks() {
    const Shape square{{16, 16}, {16, 16}}, line{{256}, {256}};
    fmt::print("A click, at 65,536 threads\n");
    measure_clicks_in({.source = recorded_source("matmul_tiled.cu"), .shape = square, .extent = {256, 256}},
                      {"c", "a", "b"});
    measure_clicks_in({.source = {"convolution.cu", kConvolution}, .shape = square, .extent = {256, 256}},
                      {"out", "in", "filter"});
    measure_clicks_in({.source = recorded_source("reduce_dynamic_shared.cu"),
                       .shape = line,
                       .extent = {65536},
                       .arguments = {{"out", "int[256]"}},
                       .shared_bytes = 1024},
                      {"out", "in"});
    measure_clicks_in({.source = {"atomic_sum.cu", kAtomicSum},
                       .shape = line,
                       .extent = {65536},
                       .arguments = {{"total", "int[1]=0"}}},
                      {"total", "in"});
    measure_clicks_in({.source = {"vector_sum.cu", kVectorSum}, .shape = line, .extent = {65536}}, {"c", "a"});
}

}  // namespace wb
