// Background work: which jobs run, in which order, and what becomes of one that throws.
#include <doctest/doctest.h>

#include <latch>

#include "tasks/cached_query.hpp"
#include "tasks/job_queue.hpp"

namespace wb::test {
namespace {

constexpr std::chrono::minutes kLongEnough{5};

TEST_CASE("whatever a job throws becomes a message, and the next job still runs") {
    tasks::LatestJob<int> latest([] {});
    const auto error_of = [&](const auto& thrown) {
        latest.submit(
            [thrown](const std::stop_token&) -> int { throw thrown; });  // NOLINT(bugprone-std-exception-baseclass)
        const tasks::Expected<int> ended = latest.take(kLongEnough).value();
        CHECK_FALSE(ended.value);
        CHECK_FALSE(latest.busy());
        return ended.error;
    };
    CHECK(error_of(std::logic_error("broken")) == "broken");
    CHECK(error_of(std::bad_alloc()) == "This computer has too little memory.");
    CHECK(error_of(std::runtime_error("")) == "Warpbook failed, and does not know why.");
    CHECK(error_of(7) == "Warpbook failed, and does not know why.");

    latest.submit([](const std::stop_token&) { return 5; });
    CHECK(latest.take(kLongEnough).value().value == 5);
}

TEST_CASE("a newer job cancels the one that runs, replaces the one that waits, and hides their errors") {
    std::latch started(1), replaced(1);
    bool was_cancelled = false, second_ran = false;
    tasks::LatestJob<int> latest([] {});
    latest.submit([&](const std::stop_token& cancel) -> int {
        started.count_down();
        replaced.wait();
        was_cancelled = cancel.stop_requested();
        throw std::runtime_error("cancelled");
    });
    started.wait();
    latest.submit([&](const std::stop_token&) { return int{second_ran = true}; });
    latest.submit([](const std::stop_token&) { return 3; });
    replaced.count_down();
    CHECK(latest.take(kLongEnough).value().value == 3);
    CHECK(was_cancelled);
    CHECK_FALSE(second_ran);
}

TEST_CASE("a query keeps its error until it is told to try again") {
    tasks::CachedQuery<int, int> query([] {});
    int tries = 0;
    const auto ask = [&] {
        const auto work = [&](const std::stop_token&) {
            if (++tries == 1) throw std::runtime_error("not yet");
            return std::make_shared<int>(tries);
        };
        query.ask(1, work);
        query.update(kLongEnough);
        return query.ask(1, work);
    };
    CHECK(ask().error == "not yet");
    CHECK(ask().error == "not yet");
    query.forget_error();
    CHECK(*ask().value == 2);
    query.forget_error();
    CHECK(*ask().value == 2);
}

TEST_CASE("a queue runs every job in order, reports each, and drops none when it is destroyed") {
    std::string ran, reported;
    {
        tasks::JobQueue queue([] {});
        const auto report = [&](const std::string& error) { reported += "[" + error + "]"; };
        queue.submit([] { throw std::runtime_error("first"); }, report);
        queue.submit([&] { ran += "b"; }, [&](const std::string&) { queue.submit([&] { ran += "d"; }, report); });
        queue.submit([&] { ran += "c"; }, report);
        queue.finish();
        for (int i = 0; i < 3; ++i) queue.submit([&] { ran += "e"; }, report);
    }
    CHECK(ran == "bcdeee");
    CHECK(reported == "[first][][]");
}

}  // namespace
}  // namespace wb::test
