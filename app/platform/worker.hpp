// Workers: Warpbook's own programs that answer one question after another. An answer can be a whole trace, so it passes
// in pieces, and neither side holds a copy.
#pragma once

#include <functional>
#include <memory>

#include "platform/message.hpp"
#include "platform/process.hpp"

namespace wb::platform {

// Starts its program when first asked, and again after a failure. One question at a time.
class WorkerProcess {
public:
    // What becomes of the worker when its question is cancelled. One that finishes has its answer thrown away.
    enum class WhenCancelled : uint8_t { Killed, Finishes };
    using Reader = std::function<void(cereal::BinaryInputArchive&)>;

    WorkerProcess(std::filesystem::path program, WhenCancelled when_cancelled);
    ~WorkerProcess();

    // Calls `read` once the answer starts to come. Throws ProcessError.
    void ask(const std::string& question, const ProcessLimits& process_limits, const Reader& read);

private:
    class Connection;

    std::filesystem::path program_;
    WhenCancelled when_cancelled_;
    std::unique_ptr<Connection> connection_;
};

struct WorkerReply {
    std::function<void(cereal::BinaryOutputArchive&)> write;
    bool last = false;  // the next question needs a new worker
};

template <class T>
WorkerReply reply_with(T value, bool last = false) {
    return {[value = std::move(value)](cereal::BinaryOutputArchive& out) { out(value); }, last};
}

// A worker's main loop. Ends when its parent does.
void serve(const std::function<WorkerReply(std::string)>& answer);

}  // namespace wb::platform
