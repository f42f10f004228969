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
fs::path home_folder();                              // empty if the user has none
std::string environment_variable(const char* name);  // empty if it is not set
std::string system_language();                       // "es"; may be empty or unknown
std::optional<fs::path> find_on_path(std::string_view name);
bool has_display();
bool has_wayland();

// All of these throw InputError. For reading, "-" is standard input.
std::string read_bytes(const fs::path& file, uint64_t max_bytes);
[[noreturn]] void refuse_as_too_large(const fs::path& file, uint64_t max_bytes);
[[noreturn]] void fail_to_write(const fs::path& file, int error);

// As text/encoding.hpp describes it. The limit is that of the text, however the file spells it.
std::string read_text(const fs::path& file, uint64_t max_bytes);

// Replaces the file whole or not at all, even if the power fails. The file keeps its permissions, and one that is
// read-only is refused. In a browser the file is downloaded.
void write_text(const fs::path& file, std::string_view text);

// The same for a user's code, which keeps the encoding and the line ends that the file has. A new file gets those of
// `origin`, if there is one.
void write_code(const fs::path& file, const std::string& text, const fs::path& origin = {});

// For a file in a temporary folder, which need not outlast a failure.
void write_scratch(const fs::path& file, std::string_view bytes);

// Becomes another program. Throws InputError if it cannot.
[[noreturn]] void replace_process(std::vector<std::string> command);

// Null if the library, or the symbol in it, is missing. Libraries stay loaded.
void* load_library(const char* name);
void* find_symbol(void* library, const char* name);

// Its constructor throws InputError. It is locked for as long as it lives, so `sweep` can tell when its owner has died.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const fs::path& path() const { return path_; }

    static void sweep();  // removes the folders that killed Warpbooks have left

private:
    fs::path path_;
    int lock_ = -1;
};

}  // namespace wb::platform
