// Other processes: tools that run once, and workers that answer one message after another.
// Either can be cancelled or run out of time, and is then killed.
#pragma once

#include <cereal/archives/binary.hpp>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <sstream>
#include <stop_token>
#include <string>
#include <vector>

namespace reproc {
class process;
}

namespace wb::platform {

struct Patience {
    std::chrono::seconds limit{60};
    std::stop_token cancel;
    std::chrono::seconds grace{0};  // a job younger than this is left to finish, even if it is cancelled
    uint64_t memory = 0;            // for a tool, as Supervised::memory
};

// The process could not start, died, was cancelled or took too long.
struct ProcessError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct TimeIsUp : ProcessError {
    using ProcessError::ProcessError;
};

struct Finished {
    int status = 0;
    std::string output, errors;
};

// Runs in `folder`, if one is given, with messages in English. What it starts ends with it.
Finished run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder = {},
                  const Patience& patience = {});

template <class T>
std::string to_message(const T& value) {
    std::ostringstream out;
    cereal::BinaryOutputArchive{out}(value);
    return std::move(out).str();
}

template <class T>
T from_message(std::string message) {
    std::istringstream in(std::move(message));
    T value;
    cereal::BinaryInputArchive{in}(value);
    return value;
}

// Starts its program when first asked, and again after a failure. One question at a time.
class WorkerProcess {
public:
    explicit WorkerProcess(std::filesystem::path program);
    ~WorkerProcess();

    std::string ask(const std::string& message, const Patience& patience);
    void stop();

private:
    std::filesystem::path program_;
    std::unique_ptr<reproc::process> process_;
};

// A worker's main loop. Ends when its parent does.
void serve(const std::function<std::string(std::string)>& answer);

// Makes allocation fail in this process beyond `bytes`. A sanitizer needs terabytes of addresses, and is let off.
void cap_memory(uint64_t bytes);

}  // namespace wb::platform
