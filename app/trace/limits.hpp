// Warpbook's own limits, and the two ways in which a request is turned down. CUDA's limits are in analysis/legality.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "this_platform/limits.hpp"

namespace wb {

namespace limits {
inline constexpr uint32_t kBuffers = 32;
inline constexpr uint64_t kSteps = 300'000'000;  // without any block finishing
inline constexpr uint32_t kCallDepth = 16'384;
inline constexpr uint64_t kStackBytes = 4 << 20;  // of one thread, its registers included
inline constexpr uint32_t kOutputBytes = 1 << 20;
inline constexpr uint32_t kLoggedWrites = 1 << 18;  // overwritten ones, and stray ones, each kept one by one
inline constexpr uint64_t kSourceBytes = 1 << 20;
inline constexpr uint64_t kTomlBytes = 16 * kSourceBytes;
inline constexpr uint64_t kStoredBytes = 8 * kLogBytes;  // TOML can take six bytes for each of a pasted log's
inline constexpr int kNvrtcSeconds = 20;
inline constexpr int kGpuSeconds = 2;
}  // namespace limits

// The call or a file cannot be used. The message is for the user.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Valid CUDA that Warpbook cannot run: our limit, never the learner's mistake.
struct Unsupported : std::runtime_error {
    explicit Unsupported(const std::string& message, uint32_t source_line = 0)
        : std::runtime_error(message), line(source_line) {}
    uint32_t line;
};

}  // namespace wb
