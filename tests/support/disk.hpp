// What can be wrong with a disk, for as long as one of these lives.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

namespace wb::test {

// No file can grow past 100 bytes.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit full{100, usual_.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit usual_{};
};

// As if another Warpbook were writing in the folder.
class LockedFolder {
public:
    explicit LockedFolder(const std::filesystem::path& folder) {
        std::filesystem::create_directories(folder);
        descriptor_ = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
        flock(descriptor_, LOCK_EX);
    }
    ~LockedFolder() {
        flock(descriptor_, LOCK_UN);
        close(descriptor_);
    }
    LockedFolder(const LockedFolder&) = delete;
    LockedFolder& operator=(const LockedFolder&) = delete;

private:
    int descriptor_;
};

}  // namespace wb::test
