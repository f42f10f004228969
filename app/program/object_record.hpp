// What an object carries so that its program can run and be checked when the sources and the build folder have gone.
//
// It is in a section of its own, which the linker joins with those of the other objects. A record is a mark, the number
// of its format and then its fields. A number has eight bytes, and a text or a list follows its length.
#pragma once

#include <filesystem>
#include <map>

#include "program/old_names.hpp"

namespace wb::program {

inline constexpr const char* kRecordSection = ".warpbook";

struct ObjectRecord {
    static constexpr uint64_t kFormat = 1;

    // A source file or header of the learner's.
    struct File {
        std::string name;                // to show
        std::vector<std::string> paths;  // by which the PTX or the debugging information may know it
        std::string text;

        void serialize(auto& a) { a(name, paths, text); }
    };

    std::vector<File> files;     // the one that was compiled comes first
    std::string ptx, debug_ptx;  // empty for host code, and the second if the -G build failed
    bool relocatable = false;
    int capability = 0;
    bool too_old_capability = false;
    std::string old_standard, standard;  // the first is empty unless it was raised to the second
    std::vector<OldNameUse> old_names;   // their files are paths of `files`
    std::string log;                     // with ptxas's counts of registers and stack frames

    void serialize(auto& a) {
        a(files, ptx, debug_ptx, relocatable, capability, too_old_capability, old_standard, standard, old_names, log);
    }
};

std::string to_bytes(ObjectRecord record);

// Both throw InputError, which names `file`, if a record is damaged or of another format.
std::vector<ObjectRecord> read_records(std::string_view section, const std::string& file);
std::vector<ObjectRecord> records_in(const std::filesystem::path& file);

bool is_built_program(const std::filesystem::path& file);  // by `warpbook nvcc`, of whatever version

}  // namespace wb::program
