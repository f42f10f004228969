// The window carries on when a compiler is killed in the middle of its work.
#include <doctest/doctest.h>

#include "support/children.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

// The header keeps a compiler busy for a good while.
void open_slow_kernel(UiDriver& driver, int value) {
    driver.book().change([&](launch::LaunchConfig& config) {
        config = {
            .source = {"slow.cu", "#include <cooperative_groups.h>\n__global__ void k(int* d) { d[threadIdx.x] = " +
                                      std::to_string(value) + "; }"},
            .shape = {{1}, {4}},
            .extent = {4}};
    });
}

// Until the interface has nothing left to wait for. Returns how many were killed.
int keep_killing(UiDriver& driver, const std::string& name, bool working, int most) {
    int killed = 0;
    for (driver.frame(); killed < most && !driver.application->settled(); driver.frame())
        killed += kill_child(name, working) ? 1 : 0;
    driver.settle();
    return killed;
}

TEST_CASE_FIXTURE(UiDriver, "one death of NVRTC or of nvcc goes unnoticed") {
    open_slow_kernel(*this, 7);
    CHECK(keep_killing(*this, "warpbook-nvrtc", true, 1) == 1);
    CHECK(values_of(viewer().memory_view()->buffer) == std::vector<double>(4, 7));

    open_slow_kernel(*this, 8);
    CHECK(keep_killing(*this, "nvcc", false, 1) == 1);
    CHECK(book().pipeline.result()->ran());
    CHECK(values_of(viewer().memory_view()->buffer) == std::vector<double>(4, 8));
}

TEST_CASE_FIXTURE(UiDriver, "a compiler that keeps dying is Warpbook's trouble, and the next edit works") {
    open_slow_kernel(*this, 7);
    CHECK(keep_killing(*this, "warpbook-nvrtc", true, INT32_MAX) > 0);
    CHECK(book().pipeline.result()->status == launch::LaunchResult::Status::Unsupported);
    CHECK(book().pipeline.result()->refusal == "warpbook-nvrtc ended unexpectedly.");

    open_slow_kernel(*this, 8);
    settle();
    CHECK(values_of(viewer().memory_view()->buffer) == std::vector<double>(4, 8));
}

}  // namespace
}  // namespace wb::test
