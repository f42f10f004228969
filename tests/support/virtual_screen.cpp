#include "support/virtual_screen.hpp"

#include <fstream>

#include "platform/process.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

using namespace std::chrono_literals;

// It is ended with its owner.
void start(reproc::process& process, const std::vector<std::string>& command, reproc::options options = {}) {
    options.stop = {{reproc::stop::terminate, 5s}, {reproc::stop::kill, reproc::infinite}};
    if (const std::error_code error = process.start(command, options)) throw std::system_error(error, command[0]);
}

}  // namespace

bool VirtualScreen::available() { return platform::find_on_path("Xvfb") && platform::find_on_path("xdotool"); }

// The server picks a free display, and prints its number when it is ready.
VirtualScreen::VirtualScreen() {
    start(server_, {"Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir", folder_.path()},
          {.redirect = {.err = {.type = reproc::redirect::discard}}});
    for (uint8_t c = 0; !server_.read(reproc::stream::out, &c, 1).second && c != '\n';)
        display_ += static_cast<char>(c);
    if (display_ == ":") throw std::runtime_error("Xvfb did not start");
}

void VirtualScreen::start_warpbook(const std::string& file, const std::filesystem::path& home) {
    const std::string stored = home.empty() ? folder_.path() : home;
    std::vector<std::string> command = {"env",
                                        "DISPLAY=" + display_,
                                        "WAYLAND_DISPLAY=",
                                        "XDG_CONFIG_HOME=" + stored,
                                        "XDG_DATA_HOME=" + stored,
                                        platform::program_path("warpbook")};
    if (!file.empty()) command.push_back(file);
    start(program_, command);
}

void VirtualScreen::focus_window() const {
    const std::string window(trimmed(xdotool({"search", "--sync", "--onlyvisible", "--name", "Warpbook"})));
    xdotool({"windowfocus", "--sync", window});
}

std::string VirtualScreen::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "DISPLAY=" + display_, "xdotool"});
    const platform::ProcessResult finished = platform::run_tool(arguments);
    if (finished.status != 0) throw std::runtime_error(finished.errors);
    return finished.output;
}

// The screen is a file in xwd's format: a header of big-endian words, a colour map, and then rows of blue, green, red.
picture::Colour VirtualScreen::pixel(int x, int y) const {
    constexpr int kHeaderSize = 0, kRowBytes = 12, kColours = 19, kColourBytes = 12;
    std::ifstream screen(folder_.path() / "Xvfb_screen0", std::ios::binary);
    const auto word = [&](std::streamoff offset) {
        screen.seekg(offset);
        uint32_t value = 0;
        for (int i = 0; i < 4; ++i) value = value << 8 | static_cast<uint8_t>(screen.get());
        return std::streamoff{value};
    };
    const auto field = [&](std::streamoff index) { return word(index * 4); };
    const std::streamoff offset =
        field(kHeaderSize) + field(kColours) * kColourBytes + y * field(kRowBytes) + std::streamoff{x} * 4;
    return 0xFF000000 | static_cast<uint32_t>(word(offset)) >> 8;
}

}  // namespace wb::test
