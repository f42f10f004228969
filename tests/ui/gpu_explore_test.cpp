// What Explore adds on a machine with a GPU.
#include <doctest/doctest.h>

#include <set>

#include "support/children.hpp"
#include "support/kernels.hpp"
#include "support/pilot.hpp"

namespace wb::test {
namespace {

TEST_CASE_FIXTURE(Pilot, "the GPU's picture is shown by multiprocessor, and follows a change of dimensions") {
    if (!book().results.device()->usable()) skip(book().results.device()->why_not);
    click("Multiprocessor");
    REQUIRE(viewer().sheet()->from_gpu());
    std::set<uint32_t> multiprocessors;
    for (const BlockTrace& block : viewer().sheet()->trace.blocks) multiprocessors.insert(block.multiprocessor);
    CHECK(multiprocessors.size() > 1);
    click("Grid x +");
    CHECK(viewer().sheet()->from_gpu());
    CHECK(viewer().sheet()->trace.shape.grid.x == 5);
    CHECK(book().results.gpu_outcome()->comparison.different == 0);
    click("Show the CPU engine's picture");
    CHECK_FALSE(viewer().sheet()->from_gpu());
}

TEST_CASE_FIXTURE(Pilot, "a launch that is overtaken on the GPU leaves its worker, and the newest is compared") {
    if (!book().results.device()->usable()) skip(book().results.device()->why_not);
    const std::vector<int> worker = children_named("warpbook-gpu");
    book().change([](workbook::Setup& setup) {
        setup.shape = {{256, 256}, {16, 16}};
        setup.extent = {4096, 4096};
    });
    while (!interface->settled() && children_named("warpbook-gpu", true).empty()) frame();
    book().change([](workbook::Setup& setup) { setup.shape.grid.y = 100; });
    settle();
    const workbook::GpuOutcome& repeated = *book().results.gpu_outcome();
    CHECK(repeated.traced.coverage[0].written == 4096 * 1600);
    CHECK(repeated.comparison.different == 0);
    CHECK(children_named("warpbook-gpu") == worker);
}

TEST_CASE_FIXTURE(
    Pilot, "when the GPU's worker is killed in a job, the CPU engine's picture stays and the next launch works") {
    if (!book().results.device()->usable()) skip(book().results.device()->why_not);
    // The kernel is brief, and most of the job is reading its records.
    book().change([](workbook::Setup& setup) {
        setup.shape = {{256, 256}, {16, 16}};
        setup.extent = {4096, 4096};
    });
    for (frame(); !interface->settled() && !kill_child("warpbook-gpu", true);) frame();
    settle();
    CHECK(book().results.gpu_outcome()->error == "warpbook-gpu ended unexpectedly.");
    CHECK(viewer().sheet()->coverage.written == 4096 * 4096);
    click("Grid x +");
    CHECK(book().results.gpu_outcome()->ran());
}

}  // namespace
}  // namespace wb::test
