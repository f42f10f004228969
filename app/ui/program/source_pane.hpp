// The left pane of My program: its code, how it is run, and the button that runs it.
#pragma once

#include <filesystem>
#include <functional>

#include "ui/file_dialog.hpp"
#include "ui/program/desk.hpp"

namespace wb::ui {

class SourcePane {
public:
    // `record` is null before the first run.
    void draw(Desk& desk, const program::Record* record, FileDialog& files);

    static void save(Desk& desk, FileDialog& files, bool under_new_name, const std::function<void()>& then = [] {});

private:
    void draw_options(Desk& desk);

    Editor input_{Editor::Kind::Plain};
};

}  // namespace wb::ui
