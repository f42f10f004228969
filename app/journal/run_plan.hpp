// What Warpbook tells the stand-in runtime before a learner's program starts, and the files that both know.
#pragma once

#include <cereal/types/map.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "text/language.hpp"
#include "trace/architecture.hpp"

// The name of a function of the runtime's, for a linker to quote when it is given NVIDIA's runtime instead.
#define WARPBOOK_LINK_MARK \
    "cuda code that Warpbook compiled must be linked by warpbook nvcc and not to the real runtime"

namespace wb::journal {

inline constexpr const char* kPlanVariable = "WARPBOOK_PLAN";
// warpbook supervise PROGRAM NAME ARGUMENT... is what a program turns into if it is started with no plan.
inline constexpr const char* kSuperviseCommand = "supervise";
// Each file of the learner's is unpacked into a folder with this name and a number.
inline constexpr std::string_view kFolderLink = "warpbook-folder-";

inline std::string saved_launch_file(uint32_t number) { return "launch-" + std::to_string(number); }
inline std::string unit_stem(uint32_t unit) { return "warpbook-unit-" + std::to_string(unit); }
inline std::string ptx_file(uint32_t unit) { return unit_stem(unit) + ".ptx"; }
inline std::string debug_ptx_file(uint32_t unit) { return unit_stem(unit) + "-stepping.ptx"; }

// A unit is the PTX of one object, or of all those that were compiled separately.
struct DeviceCode {
    std::map<uint64_t, uint32_t> units;  // by key_of_ptx
    // A linked unit has a -G build for each of its objects, with the debugging information of that one.
    std::map<std::pair<uint32_t, std::string>, uint32_t> linked_kernels;

    std::string debug_ptx_file(uint32_t unit, const std::string& kernel) const {
        const auto own = linked_kernels.find({unit, kernel});
        return journal::debug_ptx_file(own == linked_kernels.end() ? unit : own->second);
    }
    void serialize(auto& a) { a(units, linked_kernels); }
};

struct RunPlan {
    std::string folder;  // for saved launches
    bool checks = true;
    bool line_buffered = false;
    bool skips_kernels = false;  // launches succeed, and do nothing
    bool looks_ahead = false;    // see runtime/look_ahead.hpp
    uint64_t save_bytes = 0;     // for the memory of launches, as it was before each
    uint32_t save_launch = 0;    // one to keep whatever that leaves
    uint32_t seed = 0;
    int capability = kDefaultCapability;
    std::map<std::string, uint32_t> registers;    // for each kernel's symbol
    std::map<std::string, uint32_t> frame_bytes;  // for each function's
    std::string build_folder;                     // with the units' PTX
    DeviceCode device_code;
    Language language;

    void serialize(auto& a) {
        a(folder, checks, line_buffered, skips_kernels, looks_ahead, save_bytes, save_launch, seed, capability,
          registers, frame_bytes, build_folder, device_code, language.code, language.thousands, language.plural_rules,
          language.texts);
    }
};

}  // namespace wb::journal
