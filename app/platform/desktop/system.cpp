#include "platform/system.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>

#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

fs::path program_folder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

}  // namespace

fs::path program_path(std::string_view name) { return program_folder() / name; }
fs::path library_path(const fs::path& name) { return program_folder().parent_path() / "lib/warpbook" / name; }
fs::path data_path(const fs::path& name) { return program_folder().parent_path() / "share/warpbook" / name; }
fs::path home_folder() { return environment_variable("HOME"); }

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string system_language() {
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"})
        if (const std::string value = environment_variable(name); !value.empty())
            return value.substr(0, value.find_first_of("_.@"));
    return {};
}

bool has_wayland() { return !environment_variable("WAYLAND_DISPLAY").empty(); }
bool has_display() { return !environment_variable("DISPLAY").empty() || has_wayland(); }

std::optional<fs::path> find_on_path(std::string_view name) {
    std::istringstream folders(environment_variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');)
        if (fs::path candidate = fs::path(folder) / name; access(candidate.c_str(), X_OK) == 0) return candidate;
    return std::nullopt;
}

std::string read_text(const fs::path& file, uint64_t max_bytes) {
    std::ifstream opened;
    if (file != "-") opened.open(file, std::ios::binary);
    std::istream& in = file == "-" ? std::cin : opened;
    std::string text;
    for (std::array<char, 1 << 16> chunk{}; in && text.size() <= max_bytes;)
        text.append(chunk.data(), static_cast<size_t>(in.read(chunk.data(), chunk.size()).gcount()));
    if (text.size() > max_bytes)
        throw InputError(tr("{} is larger than the limit of {} MB.", file.string(), max_bytes >> 20));
    if (!in.eof() || in.bad()) throw InputError(tr("Cannot read {}: {}.", file.string(), last_error()));
    if (text.find('\0') != std::string::npos)
        throw InputError(tr("{} is not UTF-8 text: its encoding may be UTF-16. Save it as UTF-8.", file.string()));
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    for (size_t i = 0; i < text.size(); ++i)
        if (text[i] == '\r' && text[i + 1] != '\n' && text[i + 1] != '\r') text[i] = '\n';
    std::erase(text, '\r');
    return text;
}

void write_text(const fs::path& file, std::string_view text) {
    std::error_code error;
    const fs::path target = fs::is_symlink(file, error) ? fs::weakly_canonical(file, error) : file;
    const fs::path draft = target.string() + fmt::format(".{}.part", getpid());
    std::ofstream out(draft, std::ios::binary);
    out << text;
    out.close();
    error.assign(out ? 0 : errno, std::generic_category());
    if (!error) fs::rename(draft, target, error);
    if (!error) return;
    const std::string reason = error.message();
    fs::remove(draft, error);
    throw InputError(tr("Cannot write {}: {}.", file.string(), reason));
}

void replace_process(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    execv(arguments[0], arguments.data());
    throw InputError(tr("Cannot start {}: {}.", command[0], last_error()));
}

void* load_library(const char* name) { return dlopen(name, RTLD_NOW); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

TemporaryFolder::TemporaryFolder() {
    std::error_code error;
    std::string pattern = fs::temp_directory_path(error) / "warpbook-XXXXXX";
    if (error || mkdtemp(pattern.data()) == nullptr)
        throw InputError(tr("Cannot make a temporary folder: {}. The environment variable TMPDIR chooses its place.",
                            error ? error.message() : last_error()));
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace wb::platform
