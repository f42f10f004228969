#include "platform/supervise.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <utility>

#include "platform/process.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::platform {
namespace {

std::atomic<int> caught = 0;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::string>& more) {
    std::vector<std::string> all;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (!more.contains({*entry, std::strcspn(*entry, "=")})) all.emplace_back(*entry);
    for (const auto& [name, value] : more) all.push_back(fmt::format("{}={}", name, value));
    return all;
}

// reproc can neither make a process group nor tie a child's life to its parent's.
class Child {
public:
    // A program in a group of its own could not read from the terminal.
    explicit Child(const ProcessOptions& job) : job_(job), grouped_(!job.own_streams || isatty(STDIN_FILENO) == 0) {
        std::vector<std::string> command = job.command, environment = environment_with(job.environment);
        if (const std::optional<Confinement>& limit = job.confinement)
            command.insert(command.begin(), {program_path("warpbook-confine"), std::to_string(limit->disk_bytes),
                                             std::to_string(limit->memory_bytes), std::to_string(limit->processes)});
        const std::string program = command.front();
        if (!job.name.empty() && !job.confinement) command.front() = job.name;
        const std::vector<char*> arguments = pointers_to(command), variables = pointers_to(environment);
        std::array<std::array<int, 2>, 4> pipes{};  // the last carries the reason why the program could not start
        for (auto& ends : pipes)
            if (pipe2(ends.data(), O_CLOEXEC) != 0) ends = {-1, -1};
        const pid_t parent = getpid();
        id_ = fork();
        if (id_ == 0) become(program, arguments, variables, pipes, parent);
        int error = id_ < 0 ? errno : 0;
        for (const auto& ends : pipes) close(ends[1]);
        for (size_t i = 0; i < streams_.size(); ++i) streams_[i] = {pipes[i][0], POLLIN, 0};
        while (read(pipes[3][0], &error, sizeof error) < 0 && errno == EINTR) {
        }
        close(pipes[3][0]);
        if (error == 0) return;
        finish();
        throw ProcessError(tr("Cannot start {}: {}.", job.command[0], std::generic_category().message(error)));
    }
    ~Child() { finish(); }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    // False if nothing came in that time.
    bool listen(int milliseconds) {
        constexpr int kUntilExit = 2;
        const bool open = std::ranges::any_of(streams_, [](const pollfd& stream) { return stream.fd >= 0; });
        if (poll(streams_.data(), streams_.size(), open ? milliseconds : kUntilExit) <= 0) return false;
        for (size_t i = 0; i < streams_.size(); ++i) {
            if (streams_[i].revents == 0) continue;
            std::array<char, 1 << 16> chunk;
            const ssize_t count = read(streams_[i].fd, chunk.data(), chunk.size());
            if (count > 0) job_.on_output(static_cast<Stream>(i), {chunk.data(), static_cast<size_t>(count)});
            if (count == 0) close(std::exchange(streams_[i].fd, -1));
        }
        return true;
    }

    // It is not reaped yet, so its number cannot have passed to another process.
    bool ended() const {
        siginfo_t info{};
        return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }
    void stop() const {
        // warpbook-confine needs a moment to end what has left the group.
        if (siginfo_t info{}; job_.confinement && kill(id_, SIGTERM) == 0)
            waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WSTOPPED | WNOWAIT);
        if (grouped_) kill(-id_, SIGKILL);
        kill(id_, SIGKILL);
    }

    int finish() {
        int status = 0;
        if (id_ > 0) stop();
        while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        for (pollfd& stream : streams_)
            if (stream.fd >= 0) close(std::exchange(stream.fd, -1));
        return WIFSIGNALED(status) ? kBySignal + WTERMSIG(status) : WEXITSTATUS(status);
    }

private:
    [[noreturn]] void become(const std::string& program, const std::vector<char*>& arguments,
                             const std::vector<char*>& variables, const std::array<std::array<int, 2>, 4>& pipes,
                             pid_t parent) const {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (grouped_) setpgid(0, 0);
        std::signal(SIGPIPE, SIG_DFL);
        if (const rlimit most{job_.memory, job_.memory}; job_.memory != 0) setrlimit(RLIMIT_DATA, &most);
        const bool connected =
            job_.own_streams || (dup2(open(job_.input.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
                                 dup2(pipes[0][1], STDOUT_FILENO) >= 0 && dup2(pipes[1][1], STDERR_FILENO) >= 0);
        if (getppid() == parent && connected && dup2(pipes[2][1], kChannel) >= 0 &&
            (job_.folder.empty() || chdir(job_.folder.c_str()) == 0))
            execvpe(program.c_str(), arguments.data(), variables.data());
        const int error = errno;
        _exit(static_cast<int>(write(pipes[3][1], &error, sizeof error)));
    }

    const ProcessOptions& job_;
    bool grouped_;
    pid_t id_ = 0;
    std::array<pollfd, 3> streams_{};
};

}  // namespace

int supervise(const ProcessOptions& job, const std::stop_token& cancel) {
    constexpr int kBetweenChecks = 50, kLastReads = 64;
    Child child(job);
    while (!child.ended() && !cancel.stop_requested() && caught == 0) {
        child.listen(kBetweenChecks);
        if (job.on_tick) job.on_tick();
    }
    child.stop();
    for (int reads = 0; reads < kLastReads && child.listen(0);) ++reads;
    return child.finish();
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int number) { caught = number; });
}

int interrupt_caught() { return caught; }
bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }
std::string signal_name(int signal) { return strsignal(signal); }

}  // namespace wb::platform
