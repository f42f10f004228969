#include "course/draft.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <utility>

namespace wb::course {

namespace fs = std::filesystem;

void Draft::keep(const fs::path& name, std::string text) {
    constexpr size_t kLongestStem = 200;  // the date must fit in a file's name too
    open_.stem = name.stem().string().size() <= kLongestStem ? name.stem() : "draft";
    open_.unsaved = std::move(text);
    save();
}

bool Draft::write(Work& work) {
    if (!work.unsaved) return true;
    try {
        const platform::FolderLock lock(folder_);
        const std::time_t now = std::time(nullptr);
        fs::path file = work.file;
        for (int number = 1; file.empty(); ++number) {
            const std::string name = fmt::format("{} {:%Y-%m-%d %H.%M}{}{}", work.stem, *std::localtime(&now),
                                                 number == 1 ? "" : fmt::format(" ({})", number), extension_);
            if (std::error_code missing; !fs::exists(folder_ / name, missing)) file = folder_ / name;
        }
        platform::write_text(file, *work.unsaved);
        work.file = file;  // not before, since another draft may take a name that is only chosen
        work.unsaved.reset();
    } catch (const InputError& error) {
        notices_.add_unsaved(error);
    }
    return !work.unsaved;
}

bool Draft::save() {
    for (Work& work : closed_) write(work);
    std::erase_if(closed_, [](const Work& work) { return !work.unsaved; });
    return write(open_) && closed_.empty();
}

void Draft::close() {
    if (Work work = std::exchange(open_, {}); work.unsaved) closed_.push_back(std::move(work));
}

void Draft::drop() {
    if (std::error_code gone; !open_.file.empty()) fs::remove(open_.file, gone);
    open_ = {};
    save();
}

std::vector<fs::path> Draft::others() const {
    std::error_code none;
    std::vector<std::pair<fs::file_time_type, fs::path>> dated;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, none))
        if (entry.path().extension() == extension_ && entry.path() != open_.file)
            dated.emplace_back(entry.last_write_time(none), entry.path());
    std::ranges::sort(dated, std::greater());
    std::vector<fs::path> files(dated.size());
    std::ranges::transform(dated, files.begin(), [](const auto& each) { return each.second; });
    return files;
}

}  // namespace wb::course
