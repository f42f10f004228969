#include "tasks/file_watch.hpp"

#include <utility>

#include "platform/system.hpp"
#include "trace/limits.hpp"

namespace wb::tasks {
namespace {

std::pair<std::filesystem::file_time_type, uintmax_t> stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

}  // namespace

FileWatch::FileWatch(std::filesystem::path watched, std::function<void()> wake) : file(std::move(watched)) {
    executor_.post([this, call = std::move(wake), seen = stamp_of(file), quit = quit_.get_token()]() mutable {
        constexpr std::chrono::milliseconds kBetweenLooks{300};
        while (pause(kBetweenLooks, quit)) {
            const auto now = stamp_of(file);
            if (std::exchange(seen, now) == now) continue;
            changed_ = true;
            call();
        }
    });
}

std::optional<std::string> FileWatch::take_change(std::string& known) try {
    if (!changed_.exchange(false)) return std::nullopt;
    std::string text = platform::read_text(file, limits::kSourceBytes);
    if (text == known) return std::nullopt;
    return known = std::move(text);
} catch (const InputError&) {
    known.clear();
    return std::nullopt;
}

}  // namespace wb::tasks
