// warpbook-window [FILE | --probe]: started by warpbook. With --probe it only names the OpenGL that it would use.
#include <csignal>
#include <utility>

#include "text/text.hpp"
#include "ui/backend/desktop/glfw_backend.hpp"
#include "ui/frame/application.hpp"

namespace {

void run(std::string_view argument) {
    if (argument == "--probe") {
        const wb::ui::GlfwBackend unseen(false);
        return fmt::print("{}\n", wb::ui::GlfwBackend::renderer());
    }
    const wb::storage::Folders folders = wb::storage::store::default_folders();
    wb::ui::GlfwBackend window(true, wb::storage::UserData(folders).session.current().window);
    wb::ui::Application application(window, folders);
    argument.empty() ? application.reopen() : application.open(argument);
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
