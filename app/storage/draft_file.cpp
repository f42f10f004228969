#include "storage/draft_file.hpp"

#include <fmt/chrono.h>

#include <utility>

#include "storage/store.hpp"

namespace wb::storage {
namespace {

namespace fs = std::filesystem;

fs::path unused_name(const fs::path& start, const std::string& extension) {
    fs::path file = start.string() + extension;
    for (int number = 2; store::exists(file); ++number)
        file = fmt::format("{} ({}){}", start.string(), number, extension);
    return file;
}

}  // namespace

void DraftFile::keep(const fs::path& name, std::string text) {
    keep(name, [kept = std::move(text)] { return kept; });
}

void DraftFile::keep(const fs::path& name, std::function<std::string()> text) {
    constexpr size_t kLongestStem = 200;  // the date must fit in a file's name too
    open_->stem = name.stem().string().size() <= kLongestStem ? name.stem() : "draft";
    open_->unsaved = std::make_shared<const std::function<std::string()>>(std::move(text));
    save();
}

void DraftFile::write(const DraftPointer& draft) {
    if (!draft->unsaved || std::exchange(draft->writing, true)) return;
    const std::time_t now = std::time(nullptr);
    const fs::path start = folder_ / fmt::format("{} {:%Y-%m-%d %H.%M}", draft->stem, *std::localtime(&now));
    const auto written = std::make_shared<Draft>(*draft);
    writes_.submit(
        [written, start, extension = std::string(extensions_.front())] {
            const std::string text = (*written->unsaved)();
            store::with_lock(start.parent_path(), [&] {
                if (written->file.empty()) written->file = unused_name(start, extension);
                store::write(written->file, text);
            });
        },
        [this, draft, written](const std::string& error) {
            const bool changed_since = draft->unsaved != written->unsaved;
            draft->writing = false;
            // The name is not kept after a failure, since another draft may take a name that was only chosen.
            if (error.empty()) draft->file = written->file;
            if (error.empty()) remove(std::exchange(draft->earlier, {}));
            if (draft->dropped) return remove(draft->file);
            if (!error.empty()) notices_.add_unsaved(error);
            if (changed_since) return write(draft);
            if (!error.empty()) return;
            draft->unsaved.reset();
            std::erase(closed_, draft);
        });
}

void DraftFile::remove(const fs::path& file) {
    if (!file.empty()) writes_.submit([file] { store::remove(file); }, [](const std::string&) {});
}

void DraftFile::save() {
    for (const DraftPointer& draft : closed_) write(draft);
    write(open_);
}

void DraftFile::close() {
    if (DraftPointer draft = std::exchange(open_, std::make_shared<Draft>()); draft->unsaved)
        closed_.push_back(std::move(draft));
}

void DraftFile::drop() {
    const DraftPointer draft = std::exchange(open_, std::make_shared<Draft>());
    draft->dropped = true;
    remove(std::exchange(draft->earlier, {}));
    if (!draft->writing) remove(draft->file);
    save();
}

std::vector<fs::path> DraftFile::others() const {
    std::vector<fs::path> files = store::list(folder_);
    std::erase_if(files, [&](const fs::path& file) {
        return std::ranges::count(extensions_, file.extension().string()) == 0 || file == open_->file;
    });
    return files;
}

}  // namespace wb::storage
