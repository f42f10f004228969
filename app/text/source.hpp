// The little that Warpbook reads out of C++ source by itself.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wb {

// Comments become spaces, so everything else keeps its line and offset.
std::string without_comments(std::string_view source);

// The bytes that the file had. NVIDIA's compilers on Linux refuse a code page's bytes in a string or character literal,
// which they take on Windows, so there each is written as the escape that stands for it.
std::string for_compiler(const std::string& source);

// The numbers of the lines on which `word` stands as a whole word, outside comments.
std::vector<uint32_t> lines_with(std::string_view source, std::string_view word);

// The trimmed items of a list, from just after its opening bracket to the one that closes it.
// A < counts as a bracket only if it follows a name directly, as in a template.
std::vector<std::string> items_of(std::string_view text);

}  // namespace wb
