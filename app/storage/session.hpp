// What Warpbook needs to open as it was left. None of it is the only copy of any work, so a write that fails is not
// reported, and of two windows the later write stands.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "platform/toml_table.hpp"

namespace wb::storage {

// A launch and where it came from, as launch/launch_origin.hpp describes that.
struct StoredLaunch {
    std::string workbook;  // as a .warpbook file holds it; empty if there is no launch
    std::string origin;
    int64_t line = 0;
    std::vector<std::string> chosen, from_file;
    std::map<std::string, std::string> follows;
    bool whole_blocks = false;

    bool operator==(const StoredLaunch&) const = default;
    static StoredLaunch read(const platform::TomlTable& table);
    std::string keys() const;  // as the table `launch`, so they come last
};

struct WindowPlace {
    int x = 0, y = 0, width = 0, height = 0;  // while it is not maximised
    bool maximised = false;
    bool operator==(const WindowPlace&) const = default;
};

struct Session {
    static constexpr int kFormat = 1;

    std::string tab;            // as a link's fragment
    std::string file, program;  // the paths that Explore and My program have open
    std::string folder;         // of the code, where its headers are
    std::string on_disk;        // a digest of what `file` held
    bool unsaved_code = false, unsaved_list = false, wide_code = false;
    std::optional<WindowPlace> window;
    std::map<std::string, double> panes;
    StoredLaunch launch;

    bool operator==(const Session&) const = default;
    static Session read(const platform::TomlTable& table);
    std::string keys() const;
};

// The launch that the learner last chose for one file.
struct FileLaunch {
    static constexpr int kFormat = 1;

    std::string path;
    std::string kernels;  // their names and parameters, which the launch was chosen for
    StoredLaunch launch;

    bool operator==(const FileLaunch&) const = default;
    static FileLaunch read(const platform::TomlTable& table);
    std::string keys() const;
};

struct RecentFiles {
    static constexpr int kFormat = 1;

    std::vector<std::string> paths;  // the latest first

    void add(const std::string& path);
    static RecentFiles read(const platform::TomlTable& table);
    std::string keys() const;
};

// Sixteen hexadecimal digits, the same on every platform.
std::string digest_of(std::string_view text);

}  // namespace wb::storage
