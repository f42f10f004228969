// Running a program that cannot be trusted to end. Neither it nor what it starts outlives the call, and it does not
// outlive this process.
#pragma once

#include <csignal>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace wb::platform {

inline constexpr int kChannel = 199;   // the descriptor on which the program can write to its supervisor
inline constexpr int kBySignal = 128;  // is added to the number of a signal to make a status, as a shell does

enum class Stream : uint8_t { Output, Errors, Channel };

// Limits for a program together with all that it starts. It can write only in the folder that it runs in.
struct Confinement {
    // The statuses of a program that was ended for passing a limit, or from outside.
    static constexpr int kDiskExceeded = kBySignal + SIGXFSZ, kMemoryExceeded = kBySignal + SIGXCPU,
                         kKilled = kBySignal + SIGKILL;

    uint64_t disk_bytes = 0, memory_bytes = 0, processes = 0;
};

struct ProcessOptions {
    std::vector<std::string> command;
    std::string name;              // that the program gets in the place of the command's first word, unless it is empty
    std::filesystem::path folder;  // this process's, if empty
    std::map<std::string, std::string> environment;
    uint64_t memory = 0;  // beyond which allocation fails, in it and in each process that it starts; 0 for no limit
    std::optional<Confinement> confinement;
    bool own_streams = false;  // it gets this process's three, and only the channel is heard
    std::filesystem::path input = "/dev/null";
    std::function<void(Stream, std::string_view)> on_output;
    std::function<void()> on_tick;  // called several times a second; may be empty
};

// Returns the program's status. Throws ProcessError if it cannot start.
int supervise(const ProcessOptions& job, const std::stop_token& cancel = {});

// From now on Ctrl+C, and a request to end, cancel what is supervised and leave this process to tidy up.
void catch_interrupts();
int interrupt_caught();  // the signal, or 0

bool errors_go_to_terminal();
std::string signal_name(int signal);

}  // namespace wb::platform
