// A log's problems as cards and as marks in an editor, the same in Explore and in the Errors tab.
#pragma once

#include "explain/explain.hpp"
#include "ui/editor/editor.hpp"

namespace wb::ui {

enum class Verbosity : uint8_t { Brief, Full };

// What the learner clicked for.
struct ProblemAction {
    std::optional<std::string> repaired;  // the source
    std::string page;
    uint32_t line = 0;  // to scroll to, which after a repair is where that changed the source
};

// `source` is the text that was explained.
ProblemAction draw_problems(const explain::Explanation& explanation, const std::string& source, Verbosity verbosity);
Editor::Marks marks_of(const explain::Explanation& explanation, Verbosity verbosity = Verbosity::Full);

uint32_t first_changed_line(std::string_view before, std::string_view after);

// Nothing unless clang reported the problem.
void draw_nvcc_message(const explain::Problem& problem);

// A card's heading, with its lines as links. Returns the one that was clicked, or 0.
uint32_t draw_card_title(const std::string& title, const std::vector<uint32_t>& lines);
float height_of_card_title(const std::string& title, uint32_t line, float width);

}  // namespace wb::ui
