// The limits that are lower in a browser, so that a tab stays well within the memory of a small laptop.
// trace/limits.hpp has the rest.
#pragma once

#include <cstdint>

namespace wb::limits {

inline constexpr uint64_t kThreads = uint64_t{1} << 26;
inline constexpr uint64_t kBlocks = uint64_t{1} << 20;
inline constexpr uint64_t kCells = uint64_t{1} << 23;  // in all buffers together
inline constexpr uint64_t kLogBytes = 8 << 20;
inline constexpr int kCompileSeconds = 30;
inline constexpr uint64_t kCompileBytes = 256 << 20;  // of memory; tools/pack.js writes it into clang's module

}  // namespace wb::limits
