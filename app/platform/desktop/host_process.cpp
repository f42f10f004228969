#include "platform/host_process.hpp"

#include <execinfo.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <span>

#include "platform/supervise.hpp"

namespace wb::platform {
namespace {

constexpr greg_t kTrapFlag = 0x100, kWriteFault = 2;

void (*crash_handler)(const Crash&) = nullptr;
PageFault::Answer (*fault_handler)(const PageFault&) = nullptr;
void (*step_handler)() = nullptr;

// Where the program's own file is loaded. It is first in the loader's list.
struct ProgramImage {
    uint64_t base = 0, bytes = 0;

    bool holds(uint64_t address) const { return address - base < bytes; }
};

const ProgramImage& program_image() {
    static const ProgramImage image = [] {
        ProgramImage found;
        const auto measure = [](dl_phdr_info* file, size_t, void* result) {
            ProgramImage& own = *static_cast<ProgramImage*>(result);
            own.base = file->dlpi_addr;
            for (const Elf64_Phdr& part : std::span(file->dlpi_phdr, file->dlpi_phnum))
                if ((part.p_flags & PF_X) != 0) own.bytes = std::max(own.bytes, part.p_vaddr + part.p_memsz);
            return 1;
        };
        dl_iterate_phdr(measure, &found);
        return found;
    }();
    return image;
}

void on_signal(int signal, siginfo_t* info, void* context) {
    constexpr uint64_t kNearStack = 1 << 16;
    auto& registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
    const auto instruction = static_cast<uint64_t>(registers[REG_RIP]);
    if (signal == SIGTRAP && (registers[REG_EFL] & kTrapFlag) != 0) {
        registers[REG_EFL] &= ~kTrapFlag;
        return step_handler();
    }
    if (signal == SIGSEGV && info->si_code == SEGV_ACCERR && fault_handler != nullptr) {
        const int error = errno;
        const PageFault::Answer answer =
            fault_handler({address_of(info->si_addr), instruction, (registers[REG_ERR] & kWriteFault) != 0});
        errno = error;
        if (answer == PageFault::Answer::RetryOneInstruction) registers[REG_EFL] |= kTrapFlag;
        if (answer != PageFault::Answer::Crash) return;
    }
    const auto stack = static_cast<uint64_t>(registers[REG_RSP]);
    const uint64_t address = signal == SIGSEGV ? address_of(info->si_addr) : 0;
    const bool full = signal == SIGSEGV && (address - stack + kNearStack < 2 * kNearStack || !is_mapped(stack));
    crash_handler({signal, full, address, calling_frames(instruction)});
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

bool PageFault::by_program() const { return program_image().holds(instruction); }

// A return address lies just after its call, and so perhaps on the next line.
Frames calling_frames(uint64_t interrupted) {
    std::array<void*, 96> all{};
    Frames frames;
    for (void* frame : std::span(all).first(static_cast<size_t>(backtrace(all.data(), all.size()))))
        if (const uint64_t at = address_of(frame); program_image().holds(at) && frames.count < frames.at.size())
            frames.at[frames.count++] = static_cast<uint32_t>((at == interrupted ? at : at - 1) - program_image().base);
    return frames;
}

void watch_for_page_faults(PageFault::Answer (*faulted)(const PageFault&), void (*stepped)()) {
    fault_handler = faulted;
    step_handler = stepped;
}

void watch_for_crashes(void (*handler)(const Crash&)) {
    static std::array<char, 1 << 17> room;
    calling_frames();  // the first call loads a library, which a signal handler must not
    crash_handler = handler;
    const stack_t stack{room.data(), 0, room.size()};
    sigaltstack(&stack, nullptr);
    struct sigaction action{};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) sigaction(signal, &action, nullptr);
}

void tell_supervisor(const void* bytes, size_t count) {
    for (size_t sent = 0; sent < count;) {
        // Not `write`, which the runtime stands in front of.
        const ssize_t more = syscall(SYS_write, kChannel, static_cast<const char*>(bytes) + sent, count - sent);
        if (more < 0 && errno != EINTR) return;
        if (more > 0) sent += static_cast<size_t>(more);
    }
}

ZeroedBytes zeroed_bytes(uint64_t count, bool in_large_pages) {
    constexpr uint64_t kLargePage = 2 << 20;
    ZeroedBytes bytes(static_cast<std::byte*>(std::calloc(count, 1)));
    if (!bytes) throw std::bad_alloc();
    if (in_large_pages && count >= 2 * kLargePage)
        madvise(pointer_to(address_of(bytes.get()) / kPageBytes * kPageBytes), count, MADV_HUGEPAGE);
    return bytes;
}

bool map_at(uint64_t address, uint64_t bytes) {
    void* got = mmap(pointer_to(address), bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (got != MAP_FAILED && address_of(got) != address) munmap(got, bytes);
    return address_of(got) == address;
}

void unmap(uint64_t address, uint64_t bytes) { munmap(pointer_to(address), bytes); }

bool protect(uint64_t address, uint64_t bytes, Protection protection) {
    constexpr std::array kRights = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    return mprotect(pointer_to(address / kPageBytes * kPageBytes), bytes + address % kPageBytes,
                    kRights[static_cast<size_t>(protection)]) == 0;
}

std::vector<bool> pages_in_use(uint64_t address, uint64_t bytes) {
    std::vector<unsigned char> resident((bytes + kPageBytes - 1) / kPageBytes, 1);
    mincore(pointer_to(address), bytes, resident.data());
    return {resident.begin(), resident.end()};
}

bool is_mapped(uint64_t address) {
    unsigned char resident = 0;
    return mincore(pointer_to(address / kPageBytes * kPageBytes), 1, &resident) == 0;
}

}  // namespace wb::platform
