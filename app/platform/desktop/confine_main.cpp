// warpbook-confine DISK_BYTES MEMORY_BYTES PROCESSES PROGRAM ARGUMENT...: runs a program within platform::Confinement.
//
// Whatever the program starts stays a descendant of this process, even if it leaves its session and its parent. So all
// of them can be measured together, and all are killed at the end.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "platform/supervise.hpp"

namespace wb::platform {
namespace {

namespace fs = std::filesystem;

struct Process {
    pid_t id = 0;
    uint64_t resident_bytes = 0;
};

std::vector<Process> descendants() {
    constexpr int kFieldsFromParentToSize = 19;  // in /proc/PID/stat
    std::multimap<pid_t, Process> by_parent;
    std::error_code error;
    for (fs::directory_iterator at("/proc", error); !error && at != fs::directory_iterator(); at.increment(error)) {
        Process process;
        std::string line, skipped;
        std::ifstream file(at->path() / "stat");
        if (at->is_symlink(error) || !(file >> process.id) || !std::getline(file, line, '\0')) continue;
        std::istringstream fields(line.substr(line.rfind(')') + 1));
        pid_t parent = 0;
        fields >> skipped >> parent;
        for (int i = 0; i < kFieldsFromParentToSize; ++i) fields >> skipped;
        fields >> process.resident_bytes;
        process.resident_bytes *= static_cast<uint64_t>(getpagesize());
        by_parent.emplace(parent, process);
    }
    std::vector<Process> found = {{getpid()}};
    for (size_t i = 0; i < found.size(); ++i)
        while (const auto child = by_parent.extract(found[i].id)) found.push_back(child.mapped());
    return {found.begin() + 1, found.end()};
}

uint64_t bytes_in_current_folder() {
    constexpr uint64_t kLeastBytes = 4096;  // that even an empty file counts for
    uint64_t total = 0;
    std::error_code error, no_size;
    for (fs::recursive_directory_iterator at(".", error); !error && at != fs::recursive_directory_iterator();
         at.increment(error)) {
        const uint64_t size = at->file_size(no_size);
        total += no_size ? kLeastBytes : std::max(size, kLeastBytes);
    }
    return total;
}

std::optional<int> status_for_excess(const Confinement& limit) {
    if (bytes_in_current_folder() > limit.disk_bytes) return Confinement::kDiskExceeded;
    const std::vector<Process> all = descendants();
    uint64_t memory = 0;
    for (const Process& process : all) memory += process.resident_bytes;
    if (memory > limit.memory_bytes || all.size() > limit.processes) return Confinement::kMemoryExceeded;
    return std::nullopt;
}

// With Landlock, which Linux has had since 5.13. On an older kernel only the size of each file is bounded elsewhere.
// The numbers are those of linux/landlock.h, which the toolchain's headers are too old to have.
void forbid_writing_elsewhere() {
    constexpr long kCreateRuleset = 444, kAddRule = 445, kRestrictSelf = 446, kPathBeneath = 1;
    constexpr uint64_t kWriteFile = 1 << 1, kRemoveAndMake = 0x1FF0, kAllChanges = kWriteFile | kRemoveAndMake;
    struct [[gnu::packed]] Rule {
        uint64_t allowed;
        int32_t folder;
    };
    const long ruleset = syscall(kCreateRuleset, &kAllChanges, sizeof kAllChanges, 0);
    if (ruleset < 0) return;
    for (const Rule rule :
         {Rule{kAllChanges, open(".", O_PATH | O_CLOEXEC)}, Rule{kWriteFile, open("/dev/null", O_PATH | O_CLOEXEC)}})
        syscall(kAddRule, ruleset, kPathBeneath, &rule, 0);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(kRestrictSelf, ruleset, 0);
}

[[noreturn]] void become(char** command, const Confinement& limit, const sigset_t& blocked) {
    // Memory that is allocated but not touched costs nothing, so this is only a backstop between two measurements.
    const rlimit data{4 * limit.memory_bytes, 4 * limit.memory_bytes}, file{limit.disk_bytes, limit.disk_bytes}, none{};
    setrlimit(RLIMIT_DATA, &data);
    setrlimit(RLIMIT_FSIZE, &file);
    setrlimit(RLIMIT_CORE, &none);
    std::signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &blocked, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    forbid_writing_elsewhere();
    execv(command[0], command);
    _exit(Confinement::kKilled);
}

int wait_for(pid_t program, const Confinement& limit, const sigset_t& awaited) {
    constexpr timespec kBetweenMeasurements{0, 40'000'000};
    while (sigtimedwait(&awaited, nullptr, &kBetweenMeasurements) != SIGTERM) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
            if (ended == program) return WIFSIGNALED(status) ? kBySignal + WTERMSIG(status) : WEXITSTATUS(status);
        if (const std::optional<int> excess = status_for_excess(limit)) return *excess;
    }
    return Confinement::kKilled;
}

int confine(char** command, const Confinement& limit) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGTERM);
    sigaddset(&awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &awaited, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const pid_t program = fork();
    if (program == 0) become(command, limit, awaited);
    const int status = program < 0 ? Confinement::kKilled : wait_for(program, limit, awaited);
    for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;)
        if (reaped == 0)
            for (const Process& process : descendants()) kill(process.id, SIGKILL);
    return status;
}

}  // namespace
}  // namespace wb::platform

int main(int argc, char** argv) {
    if (argc < 5) return wb::platform::Confinement::kKilled;
    const auto number = [&](int index) { return std::strtoull(argv[index], nullptr, 10); };
    return wb::platform::confine(argv + 4, {number(1), number(2), number(3)});
}
