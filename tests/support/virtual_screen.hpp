// A virtual screen of 1280 by 720, and the real window on it.
#pragma once

#include <reproc++/reproc.hpp>
#include <string>
#include <vector>

#include "picture/theme.hpp"
#include "platform/system.hpp"

namespace wb::test {

// Failures throw.
class VirtualScreen {
public:
    static constexpr const char* kNeeds =
        "this needs Xvfb and xdotool: sudo apt-get install xvfb xdotool libgl1-mesa-dri";
    static bool available();

    VirtualScreen();
    // Does not wait. Warpbook stores its settings and progress in `home`, or else in a folder of its own.
    void start_warpbook(const std::string& file = {}, const std::filesystem::path& home = {});
    int warpbook_process() { return program_.pid().first; }
    void focus_window() const;

    std::string xdotool(std::vector<std::string> arguments) const;
    picture::Colour pixel(int x, int y) const;
    const std::string& display() const { return display_; }

private:
    platform::TemporaryFolder folder_;
    std::string display_ = ":";
    reproc::process server_, program_;
};

}  // namespace wb::test
