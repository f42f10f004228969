#include "platform/process.hpp"

#include <csignal>

#include "platform/supervise.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {

using Clock = std::chrono::steady_clock;

void ProcessLimits::check(const std::string& name, Clock::time_point began) const {
    if (cancel.stop_requested() && Clock::now() - began >= grace) throw Cancelled(tr("{} was cancelled.", name));
    if (Clock::now() - began > limit) throw TimedOut(tr("{} was stopped after {} seconds.", name, limit.count()));
}

ProcessResult run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder,
                       const ProcessLimits& process_limits) {
    std::optional<TemporaryFolder> scratch;  // so that a killed tool leaves no files behind
    if (!process_limits.temporary_files_in_folder) scratch.emplace();
    const std::string name = fs::path(command[0]).filename();
    const auto began = Clock::now();
    ProcessResult finished;
    const auto on_output = [&](Stream stream, std::string_view text) {
        std::string& all = stream == Stream::Output ? finished.output : finished.errors;
        if (all.size() > limits::kLogBytes)
            throw ProcessError(tr("{} was stopped after printing {} MB.", name, limits::kLogBytes >> 20));
        all += text;
    };
    finished.status = supervise({.command = command,
                                 .folder = folder,
                                 .environment = {{"LC_ALL", "C"}, {"TMPDIR", scratch ? scratch->path() : "."}},
                                 .memory = process_limits.memory,
                                 .on_output = on_output,
                                 .on_tick = [&] { process_limits.check(name, began); }});
    if (finished.status == kBySignal + SIGKILL) throw ProcessError(tr("{} ended unexpectedly.", name));
    return finished;
}

}  // namespace wb::platform
