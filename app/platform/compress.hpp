// Bytes in zlib's format, whose checksum shows whether they have been changed or cut off.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wb::platform {

std::string compressed(std::string_view bytes);

struct Inflated {
    enum class Status : uint8_t { Whole, Damaged, TooLarge };

    Status status = Status::Whole;
    std::string bytes;  // empty unless they are whole
};

// Stops at `max_bytes`, however much more the input would give.
Inflated inflated(std::string_view bytes, uint32_t max_bytes);

}  // namespace wb::platform
