// Notices when another program changes a file.
#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/system.hpp"
#include "trace/limits.hpp"
#include "workbook/background.hpp"

namespace wb::workbook {

class FileWatch {
public:
    // `wake` is called on the watching thread.
    FileWatch(std::filesystem::path watched, std::function<void()> wake)
        : file(std::move(watched)),
          thread_([this, call = std::move(wake), seen = stamp()](const std::stop_token& quit) mutable {
              constexpr std::chrono::milliseconds kBetweenLooks{300};
              while (pause(kBetweenLooks, quit)) {
                  const auto now = stamp();
                  if (std::exchange(seen, now) == now) continue;
                  changed_ = true;
                  call();
              }
          }) {}

    // The file's text, if it is no longer `known`, which is brought up to date. If the file is gone or unreadable, that
    // is emptied, since the editor then holds the only copy.
    std::optional<std::string> take_change(std::string& known) try {
        if (!changed_.exchange(false)) return std::nullopt;
        std::string text = platform::read_text(file, limits::kSourceBytes);
        if (text == known) return std::nullopt;
        return known = std::move(text);
    } catch (const InputError&) {
        known.clear();
        return std::nullopt;
    }

    const std::filesystem::path file;

private:
    std::pair<std::filesystem::file_time_type, uintmax_t> stamp() const {
        std::error_code missing;
        return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
    }

    std::atomic<bool> changed_ = true;  // it may have changed before the watch began
    std::jthread thread_;
};

}  // namespace wb::workbook
