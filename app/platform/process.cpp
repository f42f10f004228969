#include "platform/process.hpp"

#include <sys/resource.h>

#include <csignal>

#include "platform/supervise.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {

using Clock = std::chrono::steady_clock;

void Patience::check(const std::string& name, Clock::time_point began) const {
    if (cancel.stop_requested() && Clock::now() - began >= grace) throw Cancelled(tr("{} was cancelled.", name));
    if (Clock::now() - began > limit) throw TimeIsUp(tr("{} was stopped after {} seconds.", name, limit.count()));
}

Finished run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder,
                  const Patience& patience) {
    const TemporaryFolder scratch;  // so that a killed tool leaves no files behind
    const std::string name = fs::path(command[0]).filename();
    const auto began = Clock::now();
    Finished finished;
    const auto hear = [&](Stream stream, std::string_view text) {
        std::string& all = stream == Stream::Output ? finished.output : finished.errors;
        if (all.size() > limits::kLogBytes)
            throw ProcessError(tr("{} was stopped after printing {} MB.", name, limits::kLogBytes >> 20));
        all += text;
    };
    finished.status = supervise({.command = command,
                                 .folder = folder,
                                 .environment = {{"LC_ALL", "C"}, {"TMPDIR", scratch.path()}},
                                 .memory = patience.memory,
                                 .hear = hear,
                                 .tick = [&] { patience.check(name, began); }});
    if (finished.status == kBySignal + SIGKILL) throw ProcessError(tr("{} ended unexpectedly.", name));
    return finished;
}

void cap_memory([[maybe_unused]] uint64_t bytes) {
#ifndef WARPBOOK_SANITIZED
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

}  // namespace wb::platform
