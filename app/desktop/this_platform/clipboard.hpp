// Whether the clipboard can be read at any time, and not only when the user presses Ctrl+V.
#pragma once

namespace wb {

inline constexpr bool kCanReadClipboard = true;

}  // namespace wb
