#include "tasks/file_watch.hpp"

#include <utility>

namespace wb::tasks {

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

FileWatch::FileWatch(FileStamps seen, std::function<void()> wake) {
    executor_.post([this, call = std::move(wake), stamps = std::move(seen), quit = quit_.get_token()]() mutable {
        constexpr std::chrono::milliseconds kBetweenLooks{300};
        while (pause(kBetweenLooks, quit)) {
            bool changed = false;
            for (auto& [file, stamp] : stamps) {
                const FileStamp now = stamp_of(file);
                changed |= std::exchange(stamp, now) != now;
            }
            if (!changed) continue;
            changed_ = true;
            call();
        }
    });
}

}  // namespace wb::tasks
