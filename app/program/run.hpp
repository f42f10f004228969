// Building a program and running it, with a record that another thread can read meanwhile.
#pragma once

#include <functional>
#include <mutex>

#include "platform/supervise.hpp"
#include "program/run_record.hpp"
#include "tasks/executor.hpp"

namespace wb::program {

inline constexpr uint64_t kSavedLaunchBytes = uint64_t{512} << 20;

struct ProgramRunOptions {
    bool own_streams = false;  // the program has this process's, and the next two are not used
    std::string input;
    std::filesystem::path folder;  // to run in; a temporary one if empty
    // The program then runs in a folder of its build's, which is emptied first.
    std::optional<platform::Confinement> confinement;
    bool skips_kernels = false;  // launches succeed, and do nothing
    uint64_t save_bytes = 0;
    uint32_t save_launch = 0;
    std::function<void()> changed = [] {};    // called a few times a second, without the lock
    std::shared_ptr<const Executable> built;  // to run again with the request's arguments, in the place of a new build
    // Removes the build's folder, if given. The last to let go of a build may be the window's thread, which must not
    // wait.
    std::shared_ptr<tasks::Executor> remover;
    std::string name;  // the first argument of `main`, if that is not the program's path
};

struct ProgramRun {
    mutable std::mutex mutex;
    RunRecord record;

    // Returns when the record is over. Whatever goes wrong is said there.
    void perform(const BuildRequest& request, const ProgramRunOptions& run_options, const std::stop_token& cancel = {});
};

}  // namespace wb::program
