// The seam for clang's front end, which turns source into LLVM's text. The desktop starts the program, and the browser
// asks a worker that holds clang as WebAssembly. That build has no NVPTX back end, no driver and no headers of its own.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "platform/process.hpp"

namespace wb::compile {

// The job runs in an empty folder with its `files` and two subfolders: "warpbook" is the folder "clang" of Warpbook's
// data, and "own" is the learner's folder, if there is one.
struct ClangJob {
    std::vector<std::string> arguments;                      // after "clang -cc1"; "-o -" is added
    std::vector<std::pair<std::string, std::string>> files;  // names and texts
    std::filesystem::path own_folder;
};

// Throws platform::ProcessError if clang is missing, is cancelled, or passes a limit.
platform::ProcessResult run_clang(const ClangJob& job, const std::stop_token& cancel);

}  // namespace wb::compile
