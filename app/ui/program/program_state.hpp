// What the parts of the My program tab share: the session, and requests from one part to another.
#pragma once

#include <optional>
#include <string>

#include "program/open_program.hpp"
#include "ui/editor/editor.hpp"

namespace wb::ui {

struct ProgramState {
    program::OpenProgram open_program;
    Editor editor;
    std::string other_file;  // that the editor shows in the place of the main one, by its seen name
    uint64_t selected = 0;   // a step's number
    bool reveal_selected = false;
    std::function<std::vector<std::filesystem::path>()> drafts;

    // Acted on once the run is no longer locked.
    std::optional<uint32_t> start;  // with the launch to keep, or 0
    uint64_t step_to_open = 0;
    bool wants_to_open = false;  // a file
    std::string page_to_open, error_message;
    std::filesystem::path draft_to_open;

    void show(const program::RunRecord& record, const program::Location& location) {
        if (location.line == 0) return;
        other_file = location.file == record.executable->seen_name(0) ? "" : location.file;
        editor.reveal(location.line);
    }
};

}  // namespace wb::ui
