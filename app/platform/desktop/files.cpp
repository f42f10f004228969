// Reading and writing whole files.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <fstream>
#include <iostream>

#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {
namespace {

constexpr mode_t kNewFileMode = 0666, kPrivateMode = 0600, kWriteBits = 0222, kAllModeBits = 07777;
constexpr uint64_t kMaxBytesOfACharacter = 4;  // a line end, as CRLF in UTF-16

[[noreturn]] void fail_to_write(const fs::path& file, int error) {
    throw InputError(tr("Cannot write {}: {}.", file.string(), std::generic_category().message(error)));
}

// More than `enough` bytes only if the file is longer than that.
std::string read_start(const fs::path& file, uint64_t enough) {
    std::ifstream opened;
    if (file != "-") opened.open(file, std::ios::binary);
    std::istream& in = file == "-" ? std::cin : opened;
    std::string bytes;
    for (std::array<char, 1 << 16> chunk{}; in && bytes.size() <= enough;)
        bytes.append(chunk.data(), static_cast<size_t>(in.read(chunk.data(), chunk.size()).gcount()));
    if (bytes.size() <= enough && (!in.eof() || in.bad()))
        throw InputError(tr("Cannot read {}: {}.", file.string(), std::generic_category().message(errno)));
    return bytes;
}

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

TextForm form_of(const fs::path& file) try {
    return decode(read_bytes(file, kMaxBytesOfACharacter * limits::kSourceBytes), file).form;
} catch (const InputError&) {
    return {};  // it is new, or is no text
}

}  // namespace

void refuse_as_too_large(const fs::path& file, uint64_t max_bytes) {
    throw InputError(tr("{} is larger than the limit of {} MB.", file.string(), max_bytes >> 20));
}

std::string read_bytes(const fs::path& file, uint64_t max_bytes) {
    std::string bytes = read_start(file, max_bytes);
    if (bytes.size() > max_bytes) refuse_as_too_large(file, max_bytes);
    return bytes;
}

std::string read_text(const fs::path& file, uint64_t max_bytes) {
    const uint64_t longest = kMaxBytesOfACharacter * (max_bytes + 1);
    std::string bytes = read_start(file, longest);
    if (bytes.size() > longest) refuse_as_too_large(file, max_bytes);
    std::string text = decode(std::move(bytes), file).text;
    if (text.size() > max_bytes) refuse_as_too_large(file, max_bytes);
    return text;
}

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

void write_code(const fs::path& file, const std::string& text, const fs::path& origin) {
    std::error_code missing;
    write_text(file, encode(text, form_of(fs::is_regular_file(file, missing) ? file : origin)));
}

void write_scratch(const fs::path& file, std::string_view bytes) {
    std::ofstream out(file, std::ios::binary);
    out << bytes;
    out.close();
    if (!out) fail_to_write(file, errno);
}

}  // namespace wb::platform
