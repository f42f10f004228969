// A skip hides no failure, and in CI only the want of a GPU may skip a test.
#include "support/skip.hpp"

#include <doctest/doctest.h>

#include "platform/process.hpp"
#include "platform/system.hpp"

namespace wb::test {
namespace {

// These only run when the test below asks for them.
TEST_SUITE("samples" * doctest::skip()) {
    TEST_CASE("sample: failed check") { CHECK(platform::program_path("a").empty()); }
    TEST_CASE("sample: failure message") { FAIL_CHECK("on purpose"); }
    TEST_CASE("sample: exception") { throw std::runtime_error("on purpose"); }
    TEST_CASE("sample: remark") { MESSAGE("no failure"); }
    TEST_CASE("sample: no GPU") { skip_without_gpu("none"); }
    TEST_CASE("sample: no tool") { skip_without_tool("none"); }
}

int status_of(const std::string& samples, const std::string& ci) {
    return platform::run_tool(
               {"env", "CI=" + ci, platform::program_path("warpbook-tests"), "--no-skip", "--test-case=" + samples})
        .status;
}

TEST_CASE("a skip is a failure after any failure, and for a missing tool in CI") {
    CHECK(status_of("sample: remark,sample: no GPU", "true") == 77);
    CHECK(status_of("sample: no tool", "") == 77);
    CHECK(status_of("sample: no tool", "true") == 1);
    for (const std::string failure : {"failed check", "failure message", "exception"}) {
        CAPTURE(failure);
        CHECK(status_of("sample: " + failure + ",sample: no GPU", "") == 1);
    }
}

}  // namespace
}  // namespace wb::test
