#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {
namespace {

constexpr std::string_view kScratchPrefix = "warpbook-scratch-", kRandomPart = "XXXXXX";

int open_folder(const fs::path& folder) {
    return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
    // Another Warpbook may sweep a new folder away before it is locked. Then it has no links left.
    for (struct stat locked{}; locked.st_nlink == 0;) {
        if (lock_ >= 0) close(lock_);
        std::error_code error;
        const fs::path place = fs::temp_directory_path(error);
        std::string pattern = error ? "" : fs::absolute(place) / fmt::format("{}{}", kScratchPrefix, kRandomPart);
        // nvcc writes the path into its output, between quotes and as it is.
        if (pattern.find_first_of("\"\\\n") != std::string::npos)
            throw InputError(
                tr("The compilers cannot work in {}, since its name has a quote or a backslash. The environment "
                   "variable TMPDIR chooses another place.",
                   place.string()));
        const bool made = !error && mkdtemp(pattern.data()) != nullptr;
        lock_ = made ? open_folder(path_ = pattern) : -1;
        if (made && lock_ < 0 && errno == ENOENT) continue;
        if (lock_ < 0)
            throw InputError(
                tr("Cannot make a temporary folder: {}. The environment variable TMPDIR chooses its place.",
                   error ? error.message() : std::generic_category().message(errno)));
        flock(lock_, LOCK_SH);
        if (fstat(lock_, &locked) != 0) return;
    }
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    close(lock_);
}

void TemporaryFolder::sweep() {
    std::error_code error, ignored;
    for (fs::directory_iterator at(fs::temp_directory_path(error), error); !error && at != fs::directory_iterator();
         at.increment(error)) {
        const std::string name = at->path().filename();
        if (!name.starts_with(kScratchPrefix) || name.size() != kScratchPrefix.size() + kRandomPart.size()) continue;
        const int descriptor = open_folder(at->path());
        if (descriptor < 0) continue;
        if (struct stat found{};
            fstat(descriptor, &found) == 0 && found.st_uid == geteuid() && flock(descriptor, LOCK_EX | LOCK_NB) == 0)
            fs::remove_all(at->path(), ignored);
        close(descriptor);
    }
}

}  // namespace wb::platform
