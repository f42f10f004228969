// Reading and writing whole files.
#include <array>
#include <fstream>
#include <iostream>

#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::platform {
namespace {

constexpr uint64_t kMaxBytesOfACharacter = 4;  // a line end, as CRLF in UTF-16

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

TextForm form_of(const fs::path& file) try {
    return decode(read_bytes(file, kMaxBytesOfACharacter * limits::kSourceBytes), file).form;
} catch (const InputError&) {
    return {};  // it is new, or is no text
}

}  // namespace

void fail_to_write(const fs::path& file, int error) {
    throw InputError(tr("Cannot write {}: {}.", file.string(), std::generic_category().message(error)));
}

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
