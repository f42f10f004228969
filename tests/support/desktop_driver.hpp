// The real window on a virtual screen of its own, worked through xdotool.
#pragma once

#include <imgui.h>

#include "support/virtual_screen.hpp"

namespace wb::test {

class DesktopDriver {
public:
    // Skips the tests if Xvfb or xdotool is missing. The window fills the screen of 1280 by 720.
    explicit DesktopDriver(const std::string& file = {}, const std::filesystem::path& home = {});

    void click(ImVec2 at) const;
    void point(ImVec2 at) const;
    void keys(const std::vector<std::string>& names) const;
    void type(const std::string& text) const;
    void set_keyboard(const std::string& layout) const;  // such as "es"

    picture::Colour pixel(ImVec2 at) const;
    // Waits for the window to catch up, however slow the machine.
    bool comes_to_show(ImVec2 at, picture::Colour colour, bool shown = true) const;
    bool ceases_to_show(ImVec2 at, picture::Colour colour) const { return comes_to_show(at, colour, false); }

private:
    std::optional<VirtualScreen> screen_;
};

}  // namespace wb::test
