#include "support/skip.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <atomic>
#include <cstdlib>

#include "platform/system.hpp"

namespace wb::test {
namespace {

std::atomic<bool> has_failed = false;

// doctest has no way to ask how the run stands, so its events are counted.
struct FailureListener : doctest::IReporter {
    explicit FailureListener(const doctest::ContextOptions& /*options*/) {}

    void log_assert(const doctest::AssertData& check) override {
        if (check.m_failed && (check.m_at & doctest::assertType::is_warn) == 0) has_failed = true;
    }
    void log_message(const doctest::MessageData& message) override {
        if ((message.m_severity & doctest::assertType::is_warn) == 0) has_failed = true;
    }
    void test_case_exception(const doctest::TestCaseException& /*exception*/) override { has_failed = true; }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*totals*/) override {}
    void test_case_start(const doctest::TestCaseData& /*test*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& /*totals*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
};

REGISTER_LISTENER("failures", 1, FailureListener);

[[noreturn]] void end_run(const std::string& reason, bool allowed) {
    constexpr int kSkipped = 77;
    const bool failed = has_failed || !allowed;
    fmt::print("{}: {}\n",
               has_failed ? "failed, and then could not go on"
               : failed   ? "failed in CI"
                          : "skipped",
               reason);
    std::fflush(stdout);
    std::exit(failed ? EXIT_FAILURE : kSkipped);
}

}  // namespace

void skip_without_gpu(const std::string& reason) { end_run(reason, true); }

void skip_without_tool(const std::string& reason) { end_run(reason, platform::environment_variable("CI").empty()); }

}  // namespace wb::test
