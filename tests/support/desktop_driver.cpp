#include "support/desktop_driver.hpp"

#include <thread>

#include "platform/process.hpp"
#include "support/kernels.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

using namespace std::chrono_literals;

std::string whole(float value) { return std::to_string(static_cast<int>(value)); }

}  // namespace

DesktopDriver::DesktopDriver(const std::string& file, const std::filesystem::path& home) {
    if (!VirtualScreen::available()) skip_without_tool(VirtualScreen::kNeeds);
    screen_.emplace();
    screen_->start_warpbook(file, home);
    screen_->focus_window();
    REQUIRE(comes_to_show({2, 2}, picture::Theme::dark().panel));
}

void DesktopDriver::point(ImVec2 at) const {
    screen_->xdotool({"mousemove", whole(at.x), whole(at.y), "sleep", "0.1"});
}

void DesktopDriver::click(ImVec2 at) const {
    point(at);
    screen_->xdotool({"click", "1"});
}

void DesktopDriver::keys(const std::vector<std::string>& names) const {
    for (const std::string& name : names) screen_->xdotool({"key", name});
}

void DesktopDriver::set_keyboard(const std::string& layout) const {
    if (!platform::find_on_path("setxkbmap"))
        skip_without_tool("this needs setxkbmap: sudo apt-get install x11-xkb-utils");
    REQUIRE(platform::run_tool({"setxkbmap", "-display", screen_->display(), layout}).status == 0);
}

void DesktopDriver::type(const std::string& text) const {
    for (const std::string_view line : split(text, '\n')) {
        if (line.data() != text.data()) keys({"Return"});
        if (!line.empty()) screen_->xdotool({"type", "--", std::string(line)});
    }
}

picture::Colour DesktopDriver::pixel(ImVec2 at) const {
    return screen_->pixel(static_cast<int>(at.x), static_cast<int>(at.y));
}

bool DesktopDriver::comes_to_show(ImVec2 at, picture::Colour colour, bool shown) const {
    constexpr int kTries = 6000;
    for (int i = 0; i < kTries; ++i) {
        if ((pixel(at) == colour) == shown) return true;
        std::this_thread::sleep_for(20ms);
    }
    MESSAGE(fmt::format("({}, {}) shows {:08x}, not {:08x}", at.x, at.y, pixel(at), colour));
    return false;
}

}  // namespace wb::test
