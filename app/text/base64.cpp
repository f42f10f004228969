#include "text/base64.hpp"

#include <simdutf.h>

namespace wb {

std::string to_base64url(std::string_view bytes) {
    std::string letters(simdutf::base64_length_from_binary(bytes.size()), '\0');
    letters.resize(simdutf::binary_to_base64(bytes.data(), bytes.size(), letters.data(), simdutf::base64_url));
    return letters;
}

std::optional<std::string> from_base64url(std::string_view letters) {
    std::string bytes(simdutf::maximal_binary_length_from_base64(letters.data(), letters.size()), '\0');
    const simdutf::result done =
        simdutf::base64_to_binary(letters.data(), letters.size(), bytes.data(), simdutf::base64_url);
    if (done.error != simdutf::error_code::SUCCESS) return std::nullopt;
    bytes.resize(done.count);
    return bytes;
}

}  // namespace wb
