#include "analysis/legality.hpp"

#include <random>
#include <sstream>

#include "launch/arguments.hpp"
#include "platform/system.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

using analysis::IllegalLaunch;

TEST_CASE("a launch is refused exactly where the card refused it, with its error") {
    const std::string recorded = platform::read_text("data/recordings/launch_limits.out", limits::kSourceBytes);
    for (const std::string_view line : lines_of(recorded)) {
        if (!line.starts_with("grid")) continue;
        std::istringstream words{std::string(line)};
        std::string word, grid, block;
        uint32_t shared = 0;
        words >> word >> grid >> word >> block >> word >> shared;
        const bool illegal =
            analysis::find_illegal({launch::parse_extent(grid), launch::parse_extent(block)}, shared).has_value();
        CHECK(line.substr(line.find(": ") + 2) ==
              (illegal ? fmt::format("{} ({})", IllegalLaunch::kErrorName, IllegalLaunch::kErrorText)
                       : "cudaSuccess (no error)"));
    }
}

TEST_CASE("the nearest shape is legal, and has at least as many threads along each axis") {
    std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed): the same shapes in every run
    const auto size = [&](uint32_t bits) { return static_cast<uint32_t>(random() % (1U << random() % bits)); };
    for (int round = 0; round < 2000; ++round) {
        const Shape shape{{size(8), size(6), size(6)}, {size(14), size(11), size(11)}};
        const auto illegal = analysis::find_illegal(shape, 0);
        if (!illegal) continue;
        REQUIRE_FALSE(analysis::find_illegal(illegal->nearest, 0));
        for (int axis = 0; axis < 3; ++axis)
            REQUIRE(illegal->nearest.grid[axis] * illegal->nearest.block[axis] >= shape.grid[axis] * shape.block[axis]);
    }
}

TEST_CASE("a legal launch past Warpbook's limits is called unsupported, not illegal") {
    const auto build = compiled("__global__ void k(int* d) {}");
    CHECK(launched(build, {{2147483647, 65535, 65535}, {1024}, {"int[1]"}})->status ==
          launch::LaunchResult::Status::Unsupported);
    CHECK(launched(build, {{1}, {1}, {"int[1000000x1000000]"}})->status == launch::LaunchResult::Status::Unsupported);
}

}  // namespace
}  // namespace wb::test
