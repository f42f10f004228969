#include "platform/system.hpp"

#include <dlfcn.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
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
fs::path home_folder() {
    if (fs::path home = environment_variable("HOME"); home.is_absolute()) return home;
    const passwd* user = getpwuid(getuid());
    return user != nullptr && user->pw_dir[0] == '/' ? user->pw_dir : "";
}

bool has_wayland() { return !environment_variable("WAYLAND_DISPLAY").empty(); }
bool has_display() { return !environment_variable("DISPLAY").empty() || has_wayland(); }

std::optional<fs::path> find_on_path(std::string_view name) {
    std::istringstream folders(environment_variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');)
        if (fs::path candidate = fs::path(folder) / name; access(candidate.c_str(), X_OK) == 0) return candidate;
    return std::nullopt;
}

void replace_process(std::vector<std::string> command) {
    std::vector<char*> arguments(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
    execv(arguments[0], arguments.data());
    throw InputError(tr("Cannot start {}: {}.", command[0], last_error()));
}

void* load_library(const char* name) { return dlopen(name, RTLD_NOW); }
void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

}  // namespace wb::platform
