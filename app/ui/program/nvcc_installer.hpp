// What My program shows in the place of its timeline while there is no nvcc: a button that installs it, and the
// progress.
#pragma once

#include <mutex>

#include "tasks/latest_job.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {

class NvccInstaller {
public:
    explicit NvccInstaller(const std::function<void()>& wake) : wake_(wake), job_(wake) {}

    void draw(const ImRect& box);

private:
    void start();

    std::function<void()> wake_;
    std::mutex mutex_;
    std::vector<std::string> lines_;  // the installer's latest
    std::string error_;
    tasks::LatestJob<bool> job_;
};

}  // namespace wb::ui
