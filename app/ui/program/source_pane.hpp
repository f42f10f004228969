// The left pane of My program: its code, how it is run, and the button that runs it.
#pragma once

#include <filesystem>
#include <functional>

#include "ui/backend/file_picker.hpp"
#include "ui/program/program_state.hpp"

namespace wb::ui {

class SourcePane {
public:
    // `record` is null before the first run.
    void draw(ProgramState& state, const program::RunRecord* record, FilePicker& files);

    static void save(
        ProgramState& state, FilePicker& files, bool under_new_name, const std::function<void()>& then = [] {});

private:
    void draw_options(ProgramState& state);

    Editor input_{Editor::Kind::Plain, limits::kSourceBytes};
};

}  // namespace wb::ui
