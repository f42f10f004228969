// Follows the file of the code that is being edited. What another program writes there is taken in only if that
// replaces no unsaved edit. Otherwise it waits, for the user to choose.
#pragma once

#include <optional>
#include <string>

#include "tasks/file_watch.hpp"

namespace wb::workbook {

class CodeWatch {
public:
    CodeWatch(const std::filesystem::path& watched, std::function<void()> wake)
        : file(watched), watch_({{watched, tasks::stamp_of(watched)}}, std::move(wake)) {}

    // Returns the text that is to take the place of `edited`, if any. `on_disk` is what the file was last known to
    // hold, and is brought up to date. If the file is gone or unreadable it is emptied, since the editor then holds the
    // only copy.
    std::optional<std::string> update(std::string& on_disk, const std::string& edited);

    const std::filesystem::path file;
    bool conflict = false;  // both have changed; whoever asks the user clears it

private:
    bool is_new_ = true;  // the file may have changed before the watch began
    std::optional<std::string> before_it_went_;
    tasks::FileWatch watch_;
};

}  // namespace wb::workbook
