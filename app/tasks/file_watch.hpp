// Notices when another program changes a file.
#pragma once

#include <atomic>
#include <filesystem>
#include <optional>

#include "tasks/executor.hpp"

namespace wb::tasks {

class FileWatch {
public:
    // `wake` is called on the watching thread.
    FileWatch(std::filesystem::path watched, std::function<void()> wake);
    ~FileWatch() { quit_.request_stop(); }
    FileWatch(const FileWatch&) = delete;
    FileWatch& operator=(const FileWatch&) = delete;

    // The file's text, if it is no longer `known`, which is brought up to date. If the file is gone or unreadable, that
    // is emptied, since the editor then holds the only copy.
    std::optional<std::string> take_change(std::string& known);

    const std::filesystem::path file;

private:
    std::atomic<bool> changed_ = true;  // it may have changed before the watch began
    std::stop_source quit_;
    Executor executor_;
};

}  // namespace wb::tasks
