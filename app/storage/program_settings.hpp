// What the user has chosen about whole programs: how each is run, and whose may run at all.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "platform/toml_table.hpp"

namespace wb::storage {

struct ProgramOptions {
    std::string build;  // more source files, and nvcc's options
    std::string arguments, input;
    bool checks = true;

    bool operator==(const ProgramOptions&) const = default;
};

struct ProgramSettings {
    static constexpr int kFormat = 1;

    std::vector<std::string> trusted_packs;         // each as FOLDER/NAME, so that another pack in its place is not
    std::map<std::string, ProgramOptions> options;  // by the program's path, or by its name if it has no file

    static ProgramSettings read(const platform::TomlTable& table);
    std::string keys() const;
};

}  // namespace wb::storage
