// Running the real nvcc for a learner's command, so that what it makes runs on the simulated GPU. `warpbook nvcc`,
// `warpbook run` and My program all build through this.
//
// nvcc runs in the learner's folder, so that the options that are handed on and its messages are as they would be. But
// it passes names through a shell, so a file or folder whose name is not plain is seen through a link or a copy.
#pragma once

#include <atomic>
#include <functional>
#include <stop_token>

#include "platform/installation.hpp"
#include "platform/system.hpp"
#include "program/nvcc_command.hpp"
#include "program/object_record.hpp"

namespace wb::program {

struct ToolResult {
    int status = 0;
    std::string output, log;  // standard output, and standard error

    bool ok() const { return status == 0; }
};

struct CompiledObject {
    ToolResult result;
    ObjectRecord record;
};

class Nvcc {
public:
    struct Options {
        std::filesystem::path folder;  // where relative paths start; a temporary one if empty
        // The command is only a part of a build, to which the system's compiler and libraries may add. Otherwise
        // Warpbook chooses the warnings, and OpenMP if a file needs it.
        bool is_part_of_build = false;
        bool openmp = false;
        std::optional<int> seconds;  // for each tool, whose memory is then limited too
        std::stop_token cancel;
    };

    // These throw InputError if there is no nvcc or a file cannot be written, and platform::ProcessError if a tool is
    // stopped.
    Nvcc(NvccCommand command, Options options);

    // With `text`, that is compiled in the place of the file, which need not exist. Several threads may call this.
    CompiledObject compile(const std::filesystem::path& source, const std::optional<std::string>& text,
                           const std::filesystem::path& object);
    // Makes the command's program, shared library, archive or device link, from these and from the command's objects.
    ToolResult link(std::vector<std::filesystem::path> objects, const std::filesystem::path& output);
    // For a goal that makes nothing to run.
    CompiledObject hand_on();

    // A folder that stands in for the CUDA toolkit, for build systems that look for headers and libraries themselves.
    // It is made in the user's cache.
    std::filesystem::path toolkit();

    std::filesystem::path new_folder();  // a temporary one, with a plain path
    const std::string& host_compiler() const { return host_compiler_; }

private:
    using Words = std::vector<std::string>;

    ToolResult run(const Words& words) const;
    void run_or_throw(const Words& words) const;
    std::string plain_name_for(const std::filesystem::path& path);
    Words start_of_command() const;
    Words compile_flags(const std::filesystem::path& folder);
    // Calls `attempt` again for as long as it fails for an old name or standard that can be made good, and notes those.
    CompiledObject accepting_old_code(const std::filesystem::path& folder, bool is_c,
                                      const std::function<ToolResult(const Words& more)>& attempt) const;
    void add_record(const std::filesystem::path& folder, const ObjectRecord& record,
                    const std::filesystem::path& object) const;
    void make_libraries(const std::filesystem::path& folder, const std::filesystem::path& final_place) const;

    NvccCommand command_;
    Options options_;
    platform::TemporaryFolder scratch_;
    platform::PlainPath plain_scratch_{scratch_.path()};
    std::atomic<int> folders_ = 0;
    std::string host_compiler_;
};

// The log without what ptxas counted.
std::string without_statistics(std::string log);

// What to say if the log of a failed step shows a call or a library that Warpbook does not have. Otherwise empty.
std::string refusal_in(const std::string& log);

// Whether a file that a compilation has read is neither the toolkit's, nor the system's, nor Warpbook's.
bool is_learners_file(const std::filesystem::path& file);

}  // namespace wb::program
