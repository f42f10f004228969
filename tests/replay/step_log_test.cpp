// The compact log of steps agrees with a plain list, and holds the whole of a long loop.
#include "replay/step_log.hpp"

#include <doctest/doctest.h>

#include <random>

#include "replay/timeline.hpp"

namespace wb::test {
namespace {

TEST_CASE("a log of steps gives back and finds what a plain list would") {
    std::mt19937 random(15);  // NOLINT(bugprone-random-generator-seed): the same steps in every run
    std::vector<replay::Step> plain;
    replay::StepLog log;
    // Stretches that end for their length, and others that end for their many distinct steps.
    for (const auto& [count, lines] : {std::pair(70'000U, 3U), {3000U, 900U}, {70'000U, 40U}})
        for (uint32_t i = 0; i < count; ++i) {
            plain.push_back({0, 1, 1 + static_cast<uint32_t>(random() % lines)});
            log.push_back(plain.back());
        }
    REQUIRE(log.size() == plain.size());
    for (int i = 0; i < 200; ++i) {
        const size_t at = random() % plain.size();
        const auto line = static_cast<uint32_t>(1 + random() % (i % 2 == 0 ? 50 : 1000));
        const auto is_wanted = [&](const replay::Step& step) { return step.line == line; };
        size_t next = at, end = at;
        while (next < plain.size() && !is_wanted(plain[next])) ++next;
        while (end > 0 && !is_wanted(plain[end - 1])) --end;
        CHECK(log[at] == plain[at]);
        CHECK(log.find_from(at, is_wanted).value_or(plain.size()) == next);
        CHECK(log.find_before(at, is_wanted).value_or(SIZE_MAX) + 1 == end);
    }
}

TEST_CASE("a step of a loop takes about a byte, so that a million turns of many warps fit the timeline") {
    replay::StepLog log;
    for (uint32_t turn = 0; turn < 1'000'000; ++turn)
        for (const replay::Step& step : {replay::Step{0, 1, 4}, {0, 1, 5}, {0, 1, 6, 1}}) log.push_back(step);
    CHECK(log.bytes() < 3'100'000);
    CHECK(32 * log.bytes() < replay::Timeline::kMaxBytes);
}

}  // namespace
}  // namespace wb::test
