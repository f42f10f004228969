#include <doctest/doctest.h>

#include "platform/system.hpp"
#include "support/kernels.hpp"

namespace wb::test {

TEST_CASE("trace takes an OpenCL kernel without its __local argument, and exports the memory that it is asked for") {
    const platform::TemporaryFolder folder;
    const auto trace = [&](const std::string& shared, const std::string& file) {
        return platform::run_tool({platform::program_path("warpbook"),
                                   "trace",
                                   "../kernels/opencl_sum.cl",
                                   "--grid",
                                   "2",
                                   "--block",
                                   "8",
                                   "--arg",
                                   "int[16]=1",
                                   "--arg",
                                   "int[1]=0",
                                   "--shared",
                                   shared,
                                   "--engine",
                                   "cpu",
                                   "--memory",
                                   "part",
                                   "--in-block",
                                   "1",
                                   "--export",
                                   folder.path() / file})
            .status;
    };
    CHECK(trace("32", "part.svg") == 0);
    CHECK(platform::read_text(folder.path() / "part.svg", 1 << 20).find("part in work-group 1: 8 of 8 cells written") !=
          std::string::npos);
    CHECK(trace("16", "small.svg") == 1);
    CHECK(std::filesystem::exists(folder.path() / "small.svg"));
    CHECK(trace("32", "part.cu") == 2);
    CHECK(!std::filesystem::exists(folder.path() / "part.cu"));
}

}  // namespace wb::test
