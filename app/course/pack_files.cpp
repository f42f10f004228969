#include "course/pack_files.hpp"

#include <algorithm>

#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::course {

namespace {

namespace fs = std::filesystem;

}  // namespace

PackFiles::PackFiles(const fs::path& zip) {
    platform::ZipEntries entries = platform::read_zip(zip), rebased;
    std::vector<fs::path> roots;
    for (const auto& [path, contents] : entries)
        if (path.filename() == "pack.toml") roots.push_back(path.parent_path());
    if (roots.size() != 1)
        throw InputError(tr("{} is not a pack of lessons: it must hold one pack.toml.", zip.string()));
    for (auto& [path, contents] : entries)
        if (const fs::path within = path.lexically_relative(roots.front()); *within.begin() != "..")
            rebased[zip / within] = std::move(contents);
    zipped_ = std::make_shared<const platform::ZipEntries>(std::move(rebased));
}

bool PackFiles::has(const fs::path& file) const {
    std::error_code missing;
    return zipped_ ? zipped_->contains(file) : fs::is_regular_file(file, missing);
}

std::vector<fs::path> PackFiles::files_in(const fs::path& folder) const {
    std::vector<fs::path> files;
    if (zipped_) {
        for (const auto& [path, contents] : *zipped_)
            if (path.parent_path() == folder) files.push_back(path);
        return files;
    }
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, none))
        if (has(entry.path())) files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

std::string PackFiles::bytes(const fs::path& file, uint64_t max_bytes) const {
    if (!zipped_) return platform::read_bytes(file, max_bytes);
    if (!has(file)) throw InputError(tr("Cannot read {}: {}.", file.string(), std::generic_category().message(ENOENT)));
    const std::string& contents = zipped_->at(file);
    if (contents.size() > max_bytes) platform::refuse_as_too_large(file, max_bytes);
    return contents;
}

std::string PackFiles::text(const fs::path& file, uint64_t max_bytes) const {
    return zipped_ ? decode(bytes(file, max_bytes), file).text : platform::read_text(file, max_bytes);
}

platform::TomlTable PackFiles::toml(const fs::path& file, int newest_format) const {
    return platform::TomlTable::parse(text(file, limits::kTomlBytes), file, newest_format);
}

}  // namespace wb::course
