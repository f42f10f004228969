// Ending one of this process's helpers, as a user or a shortage of memory might.
#pragma once

#include <unistd.h>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <string>

namespace wb::test {

// Kills those of that name; with `working`, only if they are using a processor. Returns whether there was one.
inline bool kill_child(const std::string& name, bool working = false) {
    bool found = false;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        int process = 0, parent = 0;
        std::string bracketed, state;
        std::ifstream(entry.path() / "stat") >> process >> bracketed >> state >> parent;
        if (parent == getpid() && bracketed == "(" + name + ")" && (working ? state == "R" : state != "Z"))
            found |= kill(process, SIGKILL) == 0;
    }
    return found;
}

}  // namespace wb::test
