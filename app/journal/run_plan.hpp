// What Warpbook tells the stand-in runtime before a learner's program starts, and the files that both know.
#pragma once

#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "text/language.hpp"
#include "trace/architecture.hpp"

namespace wb::journal {

inline constexpr const char* kPlanVariable = "WARPBOOK_PLAN";
// The compiler sees each folder of the learner's through a link with this name and a number.
inline constexpr std::string_view kFolderLink = "warpbook-folder-";

struct RunPlan {
    std::string folder;  // for saved launches
    bool checks = true;
    bool line_buffered = false;
    bool skips_kernels = false;  // launches succeed, and do nothing
    uint64_t save_bytes = 0;     // for the memory of launches, as it was before each
    uint32_t save_launch = 0;    // one to keep whatever that leaves
    uint32_t seed = 0;
    int capability = kDefaultCapability;
    std::map<std::string, uint32_t> registers;    // for each kernel's symbol
    std::map<std::string, uint32_t> frame_bytes;  // for each function's
    std::string build_folder;                     // with the PTX of the -G builds
    Language language;

    void serialize(auto& a) {
        a(folder, checks, line_buffered, skips_kernels, save_bytes, save_launch, seed, capability, registers,
          frame_bytes, build_folder, language.code, language.thousands, language.plural_rules, language.texts);
    }
};

inline std::string saved_launch_file(uint32_t number) { return "launch-" + std::to_string(number); }
inline std::string unit_stem(uint32_t unit) { return "warpbook-unit-" + std::to_string(unit); }
inline std::string debug_ptx_file(uint32_t unit) { return unit_stem(unit) + "-stepping.ptx"; }

}  // namespace wb::journal
