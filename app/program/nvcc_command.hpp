// nvcc's command line. Only what Warpbook must change or know is taken apart, and the rest is handed on as it stands.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "trace/architecture.hpp"

namespace wb::program {

struct NvccCommand {
    enum class Goal : uint8_t {
        Program,  // or a shared library
        Objects,
        Archive,
        DeviceLink,
        Other  // nothing that will be run: PTX, preprocessed text, a version
    };

    Goal goal = Goal::Program;
    std::string goal_flag;                      // that asked for it
    std::vector<std::string> sources, objects;  // archives and shared libraries count as objects
    std::vector<std::string> strays;            // words that are no option, no option's value and no known kind of file
    std::vector<std::string> flags;             // handed on
    std::vector<std::string> include_folders, macros;
    std::vector<std::string> dependency_flags;  // -MD and its kin
    std::string output, output_folder, dependency_file, dependency_target;
    std::string language, standard, host_compiler;  // empty unless they are given
    std::string old_standard, old_architecture;     // that were asked for, and that CUDA 13 has dropped
    int capability = 0;                             // the highest that is asked for and that CUDA 13 has; may be 0
    std::string capability_suffix;                  // as in sm_90a
    bool relocatable = false, runs = false;
    std::vector<std::string> run_arguments;

    int target() const { return capability != 0 ? capability : kDefaultCapability; }
    bool has_flag(const char* pattern) const;  // whether the regular expression matches a part of any
    bool operator==(const NvccCommand&) const = default;
};

// Files of options are looked for in `folder`. Throws InputError.
void add_nvcc_words(NvccCommand& command, std::span<const std::string> words, const std::filesystem::path& folder = {});

// Splits at spaces, but not at those between quotes. A backslash takes the meaning from a quote or a space.
std::vector<std::string> words_of(std::string_view line);

// The libraries of the CUDA toolkit, as -l names them. The stand-in runtime takes the place of them all.
std::span<const std::string_view> toolkit_libraries();

}  // namespace wb::program
