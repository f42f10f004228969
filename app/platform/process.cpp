#include "platform/process.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>

#include <reproc++/reproc.hpp>

#include <poll.h>
#include <thread>
#include "platform/supervise.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "trace/scalar.hpp"

namespace wb::platform {
namespace {

using Clock = std::chrono::steady_clock;

void require_in_time(const std::string& name, const Patience& patience, Clock::time_point began) {
    if (patience.cancel.stop_requested() && Clock::now() - began >= patience.grace)
        throw ProcessError(tr("{} was cancelled.", name));
    if (Clock::now() - began > patience.limit)
        throw TimeIsUp(tr("{} was stopped after {} seconds.", name, patience.limit.count()));
}

std::unique_ptr<reproc::process> start_worker(const std::string& program) {
    std::signal(SIGPIPE, SIG_IGN);  // writing to a dead worker must not end this process
    reproc::options options;
    options.redirect.err.type = reproc::redirect::discard;
    options.stop = {.first = {reproc::stop::kill, reproc::infinite}};
    auto process = std::make_unique<reproc::process>();
    if (const std::error_code error = process->start(std::vector{program}, options))
        throw ProcessError(tr("Cannot start {}: {}.", program, error.message()));
    return process;
}

// Waits a moment for more. False once the stream is closed.
bool read_some(reproc::process& process, std::string& into) {
    constexpr reproc::milliseconds kBetweenChecks{20};
    const auto [events, failure] = process.poll(reproc::event::out, kBetweenChecks);
    if (failure || events == 0) return !failure || failure == std::errc::interrupted;
    std::array<uint8_t, 1 << 16> chunk;
    const auto [count, error] = process.read(reproc::stream::out, chunk.data(), chunk.size());
    if (!error) into.append(reinterpret_cast<const char*>(chunk.data()), count);
    return !error;
}

std::string framed(const std::string& message) {
    const uint64_t size = message.size();
    return std::string(reinterpret_cast<const char*>(&size), sizeof size) + message;
}

}  // namespace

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
                                 .tick = [&] { require_in_time(name, patience, began); }});
    if (finished.status == kBySignal + SIGKILL) throw ProcessError(tr("{} ended unexpectedly.", name));
    return finished;
}

WorkerProcess::WorkerProcess(std::filesystem::path program) : program_(std::move(program)) {}
WorkerProcess::~WorkerProcess() = default;

void WorkerProcess::stop() { process_.reset(); }

std::string WorkerProcess::ask(const std::string& message, const Patience& patience) {
    // One that died while idle is no reason to fail this question.
    if (process_ && !process_->wait(reproc::milliseconds(0)).second) stop();
    // It is killed if anything below throws.
    std::unique_ptr<reproc::process> process = process_ ? std::move(process_) : start_worker(program_);
    const std::string name = program_.filename();
    const auto died = [&] { return ProcessError(tr("{} ended unexpectedly.", name)); };
    const std::string question = framed(message);
    for (size_t sent = 0; sent < question.size();) {
        const auto [count, error] =
            process->write(reinterpret_cast<const uint8_t*>(&question[sent]), question.size() - sent);
        if (error) throw died();
        sent += count;
    }
    const auto began = Clock::now();
    std::string reply;
    constexpr size_t kHeader = sizeof(uint64_t);
    while (reply.size() < kHeader ||
           reply.size() - kHeader < read_as<uint64_t>(reinterpret_cast<const std::byte*>(reply.data()))) {
        require_in_time(name, patience, began);
        if (!read_some(*process, reply)) throw died();
    }
    process_ = std::move(process);
    reply.erase(0, kHeader);
    return reply;
}

void serve(const std::function<std::string(std::string)>& answer) {
    // Replies get a stream of their own, since a kernel's printf goes to standard output.
    FILE* replies = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    // In the middle of an answer, nothing else would notice that the parent has gone.
    std::thread([] {
        pollfd questions{STDIN_FILENO, 0, 0};
        while (poll(&questions, 1, -1) < 0) {
        }
        std::_Exit(0);
    }).detach();
    for (uint64_t size = 0; std::fread(&size, sizeof size, 1, stdin) == 1;) {
        std::string question(size, '\0');
        if (std::fread(question.data(), 1, size, stdin) != size) break;
        const std::string reply = framed(answer(std::move(question)));
        std::fwrite(reply.data(), 1, reply.size(), replies);
        std::fflush(replies);
    }
    std::fclose(replies);
}

void cap_memory([[maybe_unused]] uint64_t bytes) {
#ifndef WARPBOOK_SANITIZED
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_DATA, &limit);
#endif
}

}  // namespace wb::platform
