// Notices when another program changes, makes or removes a file.
#pragma once

#include <atomic>
#include <filesystem>
#include <map>

#include "tasks/executor.hpp"

namespace wb::tasks {

using FileStamp = std::pair<std::filesystem::file_time_type, uintmax_t>;  // a missing file has one too
using FileStamps = std::map<std::filesystem::path, FileStamp>;

FileStamp stamp_of(const std::filesystem::path& file);

class FileWatch {
public:
    // `seen` is how the files were when they were last read. `wake` is called on the watching thread.
    FileWatch(FileStamps seen, std::function<void()> wake);
    ~FileWatch() { quit_.request_stop(); }
    FileWatch(const FileWatch&) = delete;
    FileWatch& operator=(const FileWatch&) = delete;

    bool take_change() { return changed_.exchange(false); }

private:
    std::atomic<bool> changed_ = false;
    std::stop_source quit_;
    Executor executor_;
};

}  // namespace wb::tasks
