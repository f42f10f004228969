// Opening as the last window was left.
#include "ui/frame/application.hpp"

namespace wb::ui {
namespace {

constexpr std::string_view kOfLessons = "lesson ";  // before the name of a pane

}  // namespace

void Application::keep_session() {
    const workbook::Link here = link_to_tab();
    session_.keep({.tab = workbook::fragment_of(here).value_or(""),
                   .program = my_program->file(),
                   .window = backend_.window_place(),
                   .panes = pane_sizes()});
}

std::map<std::string, double> Application::pane_sizes() const {
    std::map<std::string, double> sizes = explore.pane_sizes;
    for (const auto& [name, size] : lessons.pane_sizes) sizes[std::string(kOfLessons) + name] = size;
    return sizes;
}

void Application::restore_panes() {
    for (const auto& [name, size] : user_data.session.current().panes)
        (name.starts_with(kOfLessons) ? lessons.pane_sizes[name.substr(kOfLessons.size())] : explore.pane_sizes[name]) =
            size;
}

// What is no longer there is passed over in silence, since the learner did not ask for it.
void Application::reopen() {
    const storage::Session session = user_data.session.current();
    const auto if_possible = [](const std::function<void()>& restore) {
        try {
            restore();
        } catch (const InputError&) {
            return;
        }
    };
    if_possible([&] { session_.restore_explore(); });
    autosave_.resume(explore.state);
    if (!session.program.empty()) if_possible([&] { my_program->open_if_program(session.program); });
    if (!session.tab.empty()) if_possible([&] { follow(workbook::read_link(session.tab)); });
}

}  // namespace wb::ui
