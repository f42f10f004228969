// The device code that nvcc embeds in an object: a header, and then images, each after a header of its own.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

namespace wb::journal {

// The field at `offset`, or 0 if the bytes end before it does.
template <class T>
T field_at(std::string_view bytes, uint64_t offset) {
    T value{};
    if (offset <= bytes.size() && sizeof value <= bytes.size() - offset)
        std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

inline constexpr size_t kFatBinaryHeader = 16;

// From its header alone.
inline uint64_t size_of_fat_binary(std::string_view binary) {
    return field_at<uint16_t>(binary, 6) + field_at<uint64_t>(binary, 8);
}

// Empty if there is none. Warpbook's builds are not compressed.
inline std::string_view ptx_in_fat_binary(std::string_view binary) {
    constexpr uint16_t kPtx = 1;
    std::string_view rest = binary.substr(0, size_of_fat_binary(binary));
    rest.remove_prefix(std::min<size_t>(field_at<uint16_t>(binary, 6), rest.size()));
    while (true) {
        const auto header = field_at<uint32_t>(rest, 4);
        if (header == 0 || header > rest.size()) return {};
        const std::string_view image = rest.substr(header, field_at<uint64_t>(rest, 8));
        if (field_at<uint16_t>(rest, 0) == kPtx) return image.substr(0, image.find('\0'));
        rest.remove_prefix(header + image.size());
    }
}

// By which the runtime and its supervisor tell that they mean the same object.
inline uint64_t key_of_ptx(std::string_view ptx) { return std::hash<std::string_view>()(ptx); }

}  // namespace wb::journal
