// The files of a pack, which lie on the disk or in a zip file. One in a zip file has a path as if that were a folder,
// such as week-3.zip/first/lesson.md.
#pragma once

#include <memory>
#include <vector>

#include "platform/toml_table.hpp"
#include "platform/zip.hpp"

namespace wb::course {

class PackFiles {
public:
    PackFiles() = default;  // those on the disk

    // The pack may lie in a folder of the zip file. Throws InputError.
    explicit PackFiles(const std::filesystem::path& zip);

    bool has(const std::filesystem::path& file) const;
    std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) const;  // sorted

    // These throw InputError.
    std::string bytes(const std::filesystem::path& file, uint64_t max_bytes) const;
    std::string text(const std::filesystem::path& file, uint64_t max_bytes) const;
    platform::TomlTable toml(const std::filesystem::path& file, int newest_format) const;

private:
    std::shared_ptr<const platform::ZipEntries> zipped_;
};

}  // namespace wb::course
