#include "launch/data/picture_header.hpp"

namespace wb::launch {
namespace {

using namespace std::string_view_literals;

// 0 past the end.
uint32_t number_at(std::string_view bytes, uint64_t at, uint32_t size, bool little_endian = false) {
    uint32_t number = 0;
    for (uint32_t i = 0; at + size <= bytes.size() && i < size; ++i)
        number =
            number << 8 | static_cast<uint8_t>(bytes[static_cast<size_t>(at) + (little_endian ? size - 1 - i : i)]);
    return number;
}

uint32_t exif_orientation(std::string_view tiff) {
    constexpr uint32_t kOrientationTag = 0x0112, kEntryBytes = 12;
    const bool little = tiff.starts_with("II");
    const uint64_t directory = number_at(tiff, 4, 4, little);
    for (uint64_t i = 0; i < number_at(tiff, directory, 2, little); ++i)
        if (const uint64_t entry = directory + 2 + i * kEntryBytes;
            number_at(tiff, entry, 2, little) == kOrientationTag)
            return number_at(tiff, entry + 8, 2, little);
    return 1;
}

PictureHeader jpeg_header(std::string_view bytes) {
    constexpr uint32_t kExif = 0xE1, kScan = 0xDA;
    PictureHeader header;
    for (size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos && at + 4 <= bytes.size();) {
        const uint32_t marker = number_at(bytes, at + 1, 1), length = number_at(bytes, at + 2, 2);
        if (marker == 0xFF) {
            ++at;
            continue;
        }
        // The decoders would fill the rest of a file that is cut off with grey.
        if (marker == kScan) return bytes.find("\xFF\xD9", at) != std::string_view::npos ? header : PictureHeader{};
        const std::string_view body = bytes.substr(at + 4, length - 2);
        if (marker == kExif && body.starts_with("Exif\0\0"sv)) header.orientation = exif_orientation(body.substr(6));
        // The kinds of frame that the decoders read: baseline, extended and progressive.
        if (marker >= 0xC0 && marker <= 0xC2)
            header = {number_at(body, 3, 2), number_at(body, 1, 2), header.orientation};
        at += 2 + length;
    }
    return {};
}

}  // namespace

std::optional<PictureHeader> picture_header(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xD8")) return jpeg_header(bytes);
    if (!bytes.starts_with("\x89PNG")) return std::nullopt;
    // Apple's tools put a chunk of their own first.
    const size_t chunk = bytes.substr(0, 64).find("IHDR");
    if (chunk == std::string_view::npos) return PictureHeader{};
    return PictureHeader{number_at(bytes, chunk + 4, 4), number_at(bytes, chunk + 8, 4)};
}

}  // namespace wb::launch
