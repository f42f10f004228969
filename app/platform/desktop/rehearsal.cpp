#include "platform/rehearsal.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace wb::platform {
namespace {

// Through such memory the copy could change a file, or another process, with no call of the system.
bool shares_memory() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);)
        if (line.find(" rw-s ") != std::string::npos || line.find(" rwxs ") != std::string::npos) return true;
    return !maps.eof();
}

bool allow_only_computing() {
    const sock_filter refuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM);
    std::vector<sock_filter> filter = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
                                       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0), refuse,
                                       BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    for (const uint32_t call : {SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_mincore, SYS_brk, SYS_futex,
                                SYS_clock_gettime, SYS_gettimeofday, SYS_rt_sigreturn, SYS_exit, SYS_exit_group})
        filter.insert(filter.end(),
                      {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)});
    filter.push_back(refuse);
    const sock_fprog program{static_cast<uint16_t>(filter.size()), filter.data()};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

void become_harmless(uint32_t seconds) {
    std::error_code error;
    std::vector<int> descriptors;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", error))
        descriptors.push_back(std::stoi(entry.path().filename()));
    for (const int descriptor : descriptors) close(descriptor);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGALRM, SIG_DFL);
    alarm(seconds);
    if (error || prctl(PR_SET_DUMPABLE, 0) != 0 || !allow_only_computing()) _exit(0);
}

}  // namespace

// The copy is a grandchild, so that a program which waits for its own children never meets it.
Rehearsal start_rehearsal(size_t shared_bytes, uint32_t seconds) {
    if (shares_memory()) return {};
    void* shared = mmap(nullptr, shared_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child < 0) return {};
    if (child == 0) {
        if (fork() != 0) _exit(0);
        become_harmless(seconds);
    }
    while (child != 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    return {shared, child == 0};
}

}  // namespace wb::platform
