// Which compiler the desktop uses: NVIDIA's, or clang with Warpbook's translator, which is all that a browser has.
#pragma once

#include <string_view>

namespace wb::compile {

// "clang" there makes the choice for a program, and is how the command line hands it to the window.
constexpr const char* kCompilerVariable = "WARPBOOK_COMPILER";

// For the whole process, from the next compilation on.
void choose_clang(bool chosen);
bool is_clang_chosen();

// The first line of the translator's PTX.
constexpr std::string_view kTranslatorBanner = "// Made by clang and Warpbook's translator";
inline bool is_translated(std::string_view ptx) { return ptx.starts_with(kTranslatorBanner); }

}  // namespace wb::compile
