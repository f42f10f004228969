// The conversation with a worker, tried on the compiler's, which needs no GPU.
#include "platform/worker.hpp"

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <cereal/types/string.hpp>

#include "compile/compiler.hpp"
#include "platform/system.hpp"
#include "support/children.hpp"
#include "trace/serialize.hpp"

namespace wb::test {
namespace {

using platform::WorkerProcess;
constexpr const char* kWorker = "warpbook-nvrtc";

std::string question_for(const std::string& kernel) {
    return platform::to_message(compile::CompileRequest{{"a.cu", "extern \"C\" __global__ void " + kernel + "() {}"}});
}

bool answers_rightly(WorkerProcess& worker, const std::string& kernel) {
    compile::CompileResult result;
    worker.ask(question_for(kernel), {}, [&](auto& answer) { answer(result); });
    return result.ptx.find(".entry " + kernel) != std::string::npos;
}

void ask_and_cancel(WorkerProcess& worker) {
    std::stop_source source;
    source.request_stop();
    CHECK_THROWS_AS(worker.ask(question_for("cancelled"), {.cancel = source.get_token()}, [](auto&) {}),
                    platform::Cancelled);
}

TEST_CASE("a worker that is left to finish stays, and its stale answer is not taken for the next") {
    WorkerProcess worker(platform::program_path(kWorker), WorkerProcess::WhenCancelled::Finishes);
    REQUIRE(answers_rightly(worker, "first"));
    const std::vector<int> before = children_named(kWorker);
    ask_and_cancel(worker);
    ask_and_cancel(worker);
    CHECK(answers_rightly(worker, "second"));
    CHECK(children_named(kWorker) == before);
}

TEST_CASE("any other is replaced when its question is cancelled") {
    WorkerProcess worker(platform::program_path(kWorker), WorkerProcess::WhenCancelled::Killed);
    ask_and_cancel(worker);
    CHECK(children_named(kWorker).empty());
    CHECK(answers_rightly(worker, "second"));
}

TEST_CASE("an answer that is half read, or a worker that dies unasked, does not spoil the next") {
    WorkerProcess worker(platform::program_path(kWorker), WorkerProcess::WhenCancelled::Finishes);
    bool ok = false;
    worker.ask(question_for("first"), {}, [&](auto& answer) { answer(ok); });
    CHECK(ok);
    CHECK(answers_rightly(worker, "second"));
    const int process = children_named(kWorker).at(0);
    REQUIRE(kill_child(kWorker));
    siginfo_t ended{};  // comes when its last thread has gone
    REQUIRE(waitid(P_PID, static_cast<id_t>(process), &ended, WEXITED | WNOWAIT) == 0);
    CHECK(answers_rightly(worker, "third"));
}

}  // namespace
}  // namespace wb::test
