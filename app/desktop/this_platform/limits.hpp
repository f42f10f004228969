// The limits that depend on the platform. trace/limits.hpp has the rest.
#pragma once

#include <cstdint>

namespace wb::limits {

inline constexpr uint64_t kThreads = uint64_t{1} << 28;
inline constexpr uint64_t kBlocks = uint64_t{1} << 24;
inline constexpr uint64_t kCells = uint64_t{1} << 26;  // in all buffers together
inline constexpr uint64_t kLogBytes = 64 << 20;
inline constexpr int kCompileSeconds = 60;
inline constexpr uint64_t kCompileBytes = uint64_t{2} << 30;  // of memory, for each of a compiler's processes

}  // namespace wb::limits
