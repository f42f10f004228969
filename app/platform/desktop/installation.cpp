#include "platform/installation.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::platform {

fs::path cache_folder() {
    const fs::path chosen = environment_variable("XDG_CACHE_HOME");
    return (chosen.empty() ? home_folder() / ".cache" : chosen) / "warpbook";
}

fs::path cxx_library() {
    Dl_info found{};
    dladdr(dlsym(RTLD_NEXT, "__gxx_personality_v0"), &found);
    return found.dli_fname != nullptr ? fs::path(found.dli_fname).lexically_normal() : "";
}

bool is_plain_path(std::string_view path) { return path.find_first_of("$`\"'\\,\n") == std::string_view::npos; }

// What is handed on to the host compiler is split at spaces and equals signs as well.
PlainPath::PlainPath(fs::path folder) : path_(std::move(folder)) {
    if (is_plain_path(path_.native()) && path_.native().find_first_of(" \t=;&|<>()*?#") == std::string::npos) return;
    descriptor_ = open(path_.c_str(), O_PATH | O_CLOEXEC);
    path_ = fmt::format("/proc/{}/fd/{}", getpid(), descriptor_);
}

PlainPath::~PlainPath() {
    if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace wb::platform
