// The window carries on when a compiler is killed in the middle of its work.
#include <doctest/doctest.h>

#include "support/children.hpp"
#include "support/kernels.hpp"
#include "support/pilot.hpp"

namespace wb::test {
namespace {

// The header keeps a compiler busy for a good while.
void open_slow_kernel(Pilot& pilot, int value) {
    pilot.book().change([&](workbook::Setup& setup) {
        setup = {
            .source = {"slow.cu", "#include <cooperative_groups.h>\n__global__ void k(int* d) { d[threadIdx.x] = " +
                                      std::to_string(value) + "; }"},
            .shape = {{1}, {4}},
            .extent = {4}};
    });
}

// Until the interface has nothing left to wait for. Returns how many were killed.
int keep_killing(Pilot& pilot, const std::string& name, bool working, int most) {
    int killed = 0;
    for (pilot.frame(); killed < most && !pilot.interface->settled(); pilot.frame())
        killed += kill_child(name, working) ? 1 : 0;
    pilot.settle();
    return killed;
}

TEST_CASE_FIXTURE(Pilot, "one death of NVRTC or of nvcc goes unnoticed") {
    open_slow_kernel(*this, 7);
    CHECK(keep_killing(*this, "warpbook-nvrtc", true, 1) == 1);
    CHECK(values_of(viewer().sheet()->buffer) == std::vector<double>(4, 7));

    open_slow_kernel(*this, 8);
    CHECK(keep_killing(*this, "nvcc", false, 1) == 1);
    CHECK(book().results.outcome()->ran());
    CHECK(values_of(viewer().sheet()->buffer) == std::vector<double>(4, 8));
}

TEST_CASE_FIXTURE(Pilot, "a compiler that keeps dying is Warpbook's trouble, and the next edit works") {
    open_slow_kernel(*this, 7);
    CHECK(keep_killing(*this, "warpbook-nvrtc", true, INT32_MAX) > 0);
    CHECK(book().results.outcome()->status == workbook::Outcome::Status::Unsupported);
    CHECK(book().results.outcome()->refusal == "warpbook-nvrtc ended unexpectedly.");

    open_slow_kernel(*this, 8);
    settle();
    CHECK(values_of(viewer().sheet()->buffer) == std::vector<double>(4, 8));
}

}  // namespace
}  // namespace wb::test
