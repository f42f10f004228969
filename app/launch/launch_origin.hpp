// Where a launch configuration came from, and which of its parts are only Warpbook's guess.
#pragma once

#include <set>

#include "launch/launch_config.hpp"

namespace wb::launch {

// The parts of a launch that are no argument. An argument goes by its own name.
inline constexpr std::string_view kGridPart = "<grid>", kBlockPart = "<block>", kBufferPart = "<buffer>",
                                  kSharedPart = "<shared>";

struct LaunchOrigin {
    // Given: by an example, a lesson, a workbook or a link, for this very code. Earlier: the code has changed since.
    enum class Kind : uint8_t { Given, Earlier, Guess, File, ScaledFile, Remembered };
    using Parts = std::set<std::string, std::less<>>;
    static constexpr int kAllAxes = 3;

    Kind kind = Kind::Given;
    uint32_t line = 0;  // of the file's <<<...>>>
    Parts chosen;       // by the learner
    Parts from_file;
    // The numbers that are the Buffer's size along an axis, or its count of cells, and change with it.
    std::map<std::string, int> follows;
    bool whole_blocks = false;  // the kernel has no boundary check, so its sizes were made multiples of the block

    bool is_guess(std::string_view part) const { return !chosen.contains(part) && !from_file.contains(part); }
    bool operator==(const LaunchOrigin&) const = default;
};

struct GuessedLaunch {
    LaunchConfig config;
    LaunchOrigin origin;
    bool operator==(const GuessedLaunch&) const = default;
};

// The learner has changed `before` into `after`. Notes what they chose, and keeps the numbers that follow in step.
void note_choice(const LaunchConfig& before, LaunchConfig& after, LaunchOrigin& origin);

}  // namespace wb::launch
