// A whole program to build and run, in the words that nvcc and a shell would take.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "program/nvcc_command.hpp"
#include "trace/limits.hpp"

namespace wb::program {

struct SourceFile {
    std::filesystem::path path;  // only a name, for code that has no file
    std::string text;
    bool operator==(const SourceFile&) const = default;
};

struct BuildRequest {
    std::vector<SourceFile> sources;
    NvccCommand nvcc;               // without its sources
    std::filesystem::path folder;   // where its relative paths start
    std::filesystem::path program;  // that `warpbook nvcc` has built, to run in the place of all of those
    std::vector<std::string> arguments;
    uint32_t seed = 0;
    bool checks = true;
    int build_seconds = 3 * limits::kCompileSeconds;  // for each tool; Thrust takes far longer than a kernel
    // These are filled in from the program once it is built.
    int capability = kDefaultCapability;
    bool too_old_capability = false;  // was asked for, and the default stands in

    bool operator==(const BuildRequest&) const = default;
};

// Takes source files or a built program, nvcc's options and Warpbook's, and after -- the program's arguments. Relative
// paths start at `folder`. Throws InputError.
void add_words(BuildRequest& request, std::span<const std::string> words, const std::filesystem::path& folder = {});

SourceFile first_program();  // the one that Warpbook comes with

}  // namespace wb::program
