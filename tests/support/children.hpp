// Finding a process's helpers, and ending one as a user or a shortage of memory might.
#pragma once

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace wb::test {

// The living ones; with `working`, only those that are using a processor.
inline std::vector<int> children_named(const std::string& name, bool working = false, int of = getpid()) {
    std::vector<int> found;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        int process = 0, parent = 0;
        std::string bracketed, state;
        std::ifstream(entry.path() / "stat") >> process >> bracketed >> state >> parent;
        if (parent == of && bracketed == "(" + name + ")" && (working ? state == "R" : state != "Z"))
            found.push_back(process);
    }
    return found;
}

// Returns whether there was one.
inline bool kill_child(const std::string& name, bool working = false) {
    bool found = false;
    for (const int process : children_named(name, working)) found |= kill(process, SIGKILL) == 0;
    return found;
}

}  // namespace wb::test
