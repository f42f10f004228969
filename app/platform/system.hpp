// Files, folders and the environment.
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
std::string environment_variable(const char* name);  // empty if it is not set
std::string system_language();                       // "es"; may be empty or unknown
std::optional<fs::path> find_on_path(std::string_view name);
bool has_display();
bool has_wayland();

// UTF-8 text without a byte-order mark or carriage returns; "-" is standard input. Throws InputError.
std::string read_text(const fs::path& file, uint64_t max_bytes);
// Replaces the file whole or not at all. Throws InputError.
void write_text(const fs::path& file, std::string_view text);

// Becomes another program. Throws InputError if it cannot.
[[noreturn]] void replace_process(std::vector<std::string> command);

// Null if the library, or the symbol in it, is missing. Libraries stay loaded.
void* load_library(const char* name);
void* find_symbol(void* library, const char* name);

// Its constructor throws InputError.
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
