// Replacing a file on a disk.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {
namespace {

constexpr mode_t kNewFileMode = 0666, kPrivateMode = 0600, kWriteBits = 0222, kAllModeBits = 07777;

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    }
    return true;
}

// Some file systems have neither owners nor modes, and only root may give a file away. Neither is a reason to lose the
// text. If the group cannot be kept, its rights do not pass to another.
void copy_permissions(const struct stat& from, int descriptor) {
    const bool same_group =
        fchown(descriptor, from.st_uid, from.st_gid) == 0 || fchown(descriptor, getuid(), from.st_gid) == 0;
    fchmod(descriptor, from.st_mode & kAllModeBits & (same_group ? kAllModeBits : ~mode_t{S_IRWXG}));
}

}  // namespace

void write_text(const fs::path& file, std::string_view text) {
    static std::atomic<uint64_t> parts = 0;
    std::error_code unknown;
    const fs::path target = fs::is_symlink(file, unknown) ? fs::weakly_canonical(file, unknown) : file;
    struct stat old{};
    const bool replaces = stat(target.c_str(), &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) fail_to_write(file, S_ISDIR(old.st_mode) ? EISDIR : EINVAL);
    // A rename asks only the folder for leave.
    if (replaces && ((old.st_mode & kWriteBits) == 0 || (access(target.c_str(), W_OK) != 0 && errno == EACCES)))
        throw InputError(tr("{} is read-only. Save under another name.", file.string()));

    const fs::path part = fs::path(target).replace_filename(fmt::format(".warpbook-{}-{}.part", getpid(), ++parts));
    unlink(part.c_str());
    const int descriptor =
        open(part.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? kPrivateMode : kNewFileMode);
    if (descriptor < 0) fail_to_write(file, errno);
    int error = write_all(descriptor, text) ? 0 : errno;
    if (replaces) copy_permissions(old, descriptor);
    if (error == 0 && fsync(descriptor) != 0) error = errno;
    if (close(descriptor) != 0 && error == 0) error = errno;
    if (error == 0 && rename(part.c_str(), target.c_str()) != 0) error = errno;
    if (error == 0) return;
    unlink(part.c_str());
    fail_to_write(file, error);
}

}  // namespace wb::platform
