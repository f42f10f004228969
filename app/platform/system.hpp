// Files, folders and the rest of the operating system. Only this folder calls it directly.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wb::platform {

namespace fs = std::filesystem;

fs::path program_path(std::string_view name);  // of one of Warpbook's own programs
fs::path library_path(const fs::path& name);
fs::path data_path(const fs::path& name);
fs::path home_folder();
fs::path settings_folder();     // Warpbook's own, among the user's
fs::path work_folder();         // likewise, for progress and drafts
std::string system_language();  // "es"; may be empty or unknown
std::optional<fs::path> find_on_path(std::string_view name);
bool has_display();
bool has_wayland();

// UTF-8 text without a byte-order mark or carriage returns; "-" is standard input. Throws InputError.
std::string read_text(const fs::path& file, uint64_t most_bytes);
// Replaces the file whole or not at all. Throws InputError.
void write_text(const fs::path& file, std::string_view text);

// Becomes another program. Throws InputError if it cannot.
[[noreturn]] void replace_process(std::vector<std::string> command);

// Null if the library, or the symbol in it, is missing. Libraries stay loaded.
void* load_library(const char* name);
void* find_symbol(void* library, const char* name);

// Makes the folder, and keeps every other Warpbook from locking it until the end of the scope. Throws InputError.
class FolderLock {
public:
    explicit FolderLock(const fs::path& folder);
    ~FolderLock();
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

private:
    int descriptor_ = -1;
};

class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace wb::platform
