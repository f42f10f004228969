// On the desktop the store is plain files, in the folders that the XDG variables name.
#include "storage/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/system.hpp"
#include "tasks/executor.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::storage::store {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* usual) {
    const fs::path chosen = platform::environment_variable(variable), home = platform::home_folder();
    // A user with no home gets a path that cannot be written, and is told so.
    return (chosen.is_absolute() ? chosen : (home.empty() ? "/dev/null/no home folder" : home) / usual) / "warpbook";
}

class FolderLock {
public:
    explicit FolderLock(const fs::path& folder) {
        std::error_code error;
        // Drafts may be of files that only the user can read.
        if (fs::create_directories(folder, error)) chmod(folder.c_str(), S_IRWXU);
        if (!error) descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (descriptor_ < 0)
            throw InputError(tr("Cannot write {}: {}.", folder.string(),
                                error ? error.message() : std::generic_category().message(errno)));
    }
    ~FolderLock() {
        flock(descriptor_, LOCK_UN);  // a child that is just starting may still share the descriptor
        close(descriptor_);
    }
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;

    // On a file system that has no locks, the work is still written.
    bool try_lock() const { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

private:
    int descriptor_ = -1;
};

}  // namespace

Folders default_folders() {
    return {xdg_folder("XDG_CONFIG_HOME", ".config"), xdg_folder("XDG_DATA_HOME", ".local/share")};
}

// The wait has an end, so that a Warpbook which was suspended while it held the lock cannot keep this one from closing.
void with_lock(const fs::path& folder, const std::function<void()>& body) {
    constexpr std::chrono::milliseconds kMaxWait{5000}, kBetweenTries{10};
    const FolderLock lock(folder);
    for (auto tries = kMaxWait / kBetweenTries; !lock.try_lock(); tasks::pause(kBetweenTries, {}))
        if (--tries == 0) throw InputError(tr("Cannot write {}: another program has locked it.", folder.string()));
    body();
}

void write(const fs::path& file, std::string_view text) { platform::write_text(file, text); }

void remove(const fs::path& file) {
    std::error_code gone;
    fs::remove(file, gone);
}

}  // namespace wb::storage::store
