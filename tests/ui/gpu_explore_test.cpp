// What Explore adds on a machine with a GPU.
#include <doctest/doctest.h>

#include <set>

#include "support/children.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

TEST_CASE_FIXTURE(UiDriver, "the GPU's picture is shown by multiprocessor, and follows a change of dimensions") {
    if (!book().pipeline.device()->usable()) skip_without_gpu(book().pipeline.device()->why_not);
    click("Multiprocessor");
    REQUIRE(viewer().memory_view()->from_gpu());
    std::set<uint32_t> multiprocessors;
    for (const BlockTrace& block : viewer().memory_view()->trace.blocks) multiprocessors.insert(block.multiprocessor);
    CHECK(multiprocessors.size() > 1);
    click("Grid x +");
    CHECK(viewer().memory_view()->from_gpu());
    CHECK(viewer().memory_view()->trace.shape.grid.x == 5);
    CHECK(book().pipeline.gpu_result()->comparison.different == 0);
    click("Show the CPU engine's picture");
    CHECK_FALSE(viewer().memory_view()->from_gpu());
}

TEST_CASE_FIXTURE(UiDriver, "a launch that is overtaken on the GPU leaves its worker, and the newest is compared") {
    if (!book().pipeline.device()->usable()) skip_without_gpu(book().pipeline.device()->why_not);
    const std::vector<int> worker = children_named("warpbook-gpu");
    book().change([](launch::LaunchConfig& config) {
        config.shape = {{256, 256}, {16, 16}};
        config.extent = {4096, 4096};
    });
    while (!application->settled() && children_named("warpbook-gpu", true).empty()) frame();
    book().change([](launch::LaunchConfig& config) { config.shape.grid.y = 100; });
    settle();
    const launch::GpuLaunchResult& repeated = *book().pipeline.gpu_result();
    CHECK(repeated.traced.coverage[0].written == 4096 * 1600);
    CHECK(repeated.comparison.different == 0);
    CHECK(children_named("warpbook-gpu") == worker);
}

TEST_CASE_FIXTURE(
    UiDriver, "when the GPU's worker is killed in a job, the CPU engine's picture stays and the next launch works") {
    if (!book().pipeline.device()->usable()) skip_without_gpu(book().pipeline.device()->why_not);
    // The kernel is brief, and most of the job is reading its records.
    book().change([](launch::LaunchConfig& config) {
        config.shape = {{256, 256}, {16, 16}};
        config.extent = {4096, 4096};
    });
    for (frame(); !application->settled() && !kill_child("warpbook-gpu", true);) frame();
    settle();
    CHECK(book().pipeline.gpu_result()->error == "warpbook-gpu ended unexpectedly.");
    CHECK(viewer().memory_view()->coverage.written == 4096 * 4096);
    click("Grid x +");
    CHECK(book().pipeline.gpu_result()->ran());
}

}  // namespace
}  // namespace wb::test
