// The right pane of My program: what the compiler said, what went wrong, and what the program printed.
#pragma once

#include "ui/program/program_state.hpp"

namespace wb::ui {

class ResultsPane {
public:
    // `record` is null before the first run.
    void draw(ProgramState& state, const program::RunRecord* record, const ImRect& box);

private:
    void draw_output(const program::RunRecord& record);

    Editor output_{Editor::Kind::Plain};
    float findings_height_ = 1;
};

}  // namespace wb::ui
