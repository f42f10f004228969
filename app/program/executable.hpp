// A learner's program that is linked to the stand-in runtime, with what its objects carry unpacked into a temporary
// folder. It is built here, or `warpbook nvcc` has built it.
//
// A "seen" name is the path of the unpacked copy of one of the learner's files. The PTX that the runtime gets names
// those.
#pragma once

#include <map>
#include <stop_token>

#include "explain/explain.hpp"
#include "journal/run_plan.hpp"
#include "platform/system.hpp"
#include "program/build_request.hpp"
#include "program/object_record.hpp"

namespace wb::program {

struct Location {
    std::string file;  // as seen; empty if it is unknown
    uint32_t line = 0;
    bool operator==(const Location&) const = default;
};

std::string shown_name(const std::string& seen);

// What the tools said about one source file, or about linking.
struct BuildLog {
    std::string file;  // as seen
    std::string source, log;
    explain::Explanation explanation;
    bool failed = false;
    // The warnings of a step that passed, but for those on CUDA's own rules. Right programs often have some.
    explain::Explanation remarks;

    const explain::Explanation& gravest() const { return explanation.empty() ? remarks : explanation; }
};

// The file with `main`, or else the first. Runs nothing. Throws InputError.
SourceFile main_source_of(const std::filesystem::path& built_program);

class Executable {
public:
    // Throws InputError if there is no nvcc or the built program is unusable, and platform::ProcessError if a tool
    // takes too long.
    Executable(BuildRequest wanted, const std::stop_token& cancel);

    BuildRequest request;              // of a built program, with the sources that it carries
    std::vector<BuildLog> build_logs;  // only those that say something
    std::string refusal;               // a call or library that Warpbook does not have
    std::vector<std::pair<Location, std::string>> old_names;
    std::map<std::string, std::string> raised_standards;     // from what was asked for to what was used
    std::map<std::string, uint32_t> registers, frame_bytes;  // by symbol
    journal::DeviceCode device_code;
    bool built = false;

    const std::filesystem::path& folder() const { return folder_.path(); }
    std::filesystem::path run_folder() const { return folder() / "run"; }  // for all that a run writes
    std::filesystem::path program() const;
    std::string seen_name(size_t source) const;
    // For each stack of code addresses, its innermost place in the learner's files.
    std::vector<Location> locate(const std::vector<std::vector<uint32_t>>& stacks) const;
    // With -G. Empty if that failed.
    std::string debug_ptx(uint32_t unit, const std::string& kernel) const;

private:
    std::vector<ObjectRecord> build(const std::stop_token& cancel);
    std::vector<ObjectRecord> read_built_program();
    void diagnose(std::string log, bool failed, const std::string& file, const std::string& text);
    std::string unpack(const ObjectRecord::File& file);
    void unpack(const std::vector<ObjectRecord>& records);
    void unpack_device_code(const std::vector<ObjectRecord>& records);
    std::string with_seen_names(std::string_view ptx) const;
    std::string seen_name_of(const std::filesystem::path& path) const;  // empty unless it is the learner's

    platform::TemporaryFolder folder_;
    std::vector<std::string> seen_sources_;
    std::map<std::string, std::string> seen_names_;  // by each path that the compilers had
    size_t files_ = 0;
};

}  // namespace wb::program
