#include "workbook/code_watch.hpp"

#include <utility>

#include "platform/system.hpp"
#include "trace/limits.hpp"

namespace wb::workbook {

std::optional<std::string> CodeWatch::update(std::string& on_disk, const std::string& edited) try {
    if (!watch_.take_change() && !std::exchange(is_new_, false)) return std::nullopt;
    std::string text = platform::read_text(file, limits::kSourceBytes);
    if (text == on_disk) return std::nullopt;
    // Some editors remove a file for a moment as they save it.
    const bool had_edits = edited != on_disk && edited != std::exchange(before_it_went_, {});
    on_disk = std::move(text);
    conflict = had_edits && edited != on_disk;
    return had_edits ? std::nullopt : std::optional(on_disk);
} catch (const InputError&) {
    if (!on_disk.empty()) before_it_went_ = std::exchange(on_disk, {});
    return std::nullopt;
}

}  // namespace wb::workbook
