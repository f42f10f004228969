// warpbook-window [FILE | --probe]: started by warpbook. With --probe it only names the OpenGL that it would use.
#include <csignal>
#include <utility>

#include "text/text.hpp"
#include "ui/backend/desktop/glfw_backend.hpp"
#include "ui/frame/application.hpp"

namespace {

void run(std::string_view argument) {
    const bool probing = argument == "--probe";
    wb::ui::GlfwBackend window(!probing);
    if (probing) return fmt::print("{}\n", wb::ui::GlfwBackend::renderer());
    wb::ui::Application application(window, wb::storage::store::default_folders());
    if (!argument.empty()) application.open(argument);
    while (!application.closed()) {
        window.begin_frame();
        if (window.take_close_request()) application.ask_to_close();
        for (const auto& file : std::exchange(window.dropped_files, {})) application.open(file);
        application.frame(window.density());
        window.end_frame();
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, [](int) {});  // so that a limit on the size of files is an error like a full disk
    try {
        run(argc > 1 ? argv[1] : "");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "warpbook: %s\n", error.what());
        return 2;
    }
}
