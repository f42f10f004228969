// Bytes as letters, digits, - and _, which no address bar or chat program changes. This is base64url without padding.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wb {

std::string to_base64url(std::string_view bytes);
// Skips white space. Nothing if there is any other character that does not belong.
std::optional<std::string> from_base64url(std::string_view letters);

}  // namespace wb
