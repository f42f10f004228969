// Other programs that run once. They can be cancelled or run out of time, and are then killed.
#pragma once

#include <chrono>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace wb::platform {

// The process could not start, died, was cancelled or took too long.
struct ProcessError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Cancelled : ProcessError {
    using ProcessError::ProcessError;
};

struct TimedOut : ProcessError {
    using ProcessError::ProcessError;
};

struct ProcessLimits {
    std::chrono::seconds limit{60};
    std::stop_token cancel;
    std::chrono::seconds grace{0};  // a job younger than this is left to finish, even if it is cancelled
    uint64_t memory = 0;            // for a tool, as ProcessOptions::memory

    // nvcc cannot take a comma in TMPDIR, so a compiler gets "." and must run in a temporary folder.
    bool temporary_files_in_folder = false;

    // Throws if the job of that name must end now.
    void check(const std::string& name, std::chrono::steady_clock::time_point began) const;
};

struct ProcessResult {
    int status = 0;
    std::string output, errors;
};

// Runs in `folder`, if one is given, with messages in English. They come back as bytes. What it starts ends with it.
ProcessResult run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder = {},
                       const ProcessLimits& process_limits = {});

// Makes allocation fail in this process beyond `bytes`.
void cap_memory(uint64_t bytes);

}  // namespace wb::platform
