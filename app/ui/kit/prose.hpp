// Wrapped text. Words between ** are stressed, and those between backticks are code.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ui/kit/style.hpp"

namespace wb::ui {

// A stretch of text in one font and colour.
struct TextRun {
    std::string text;
    Font font;
    Colour colour = 0;
    bool whole = false;  // starts a new line rather than be broken
    std::string link;    // makes it one that can be clicked
};

// The width left on this line, inside any card.
float available_width();
ImVec2 wrapped_size(const std::string& text, Font font, float width);

// Returns the link that was clicked, if any.
std::string flow(std::span<const TextRun> runs);
inline void flow(std::initializer_list<TextRun> runs) { flow(std::span(runs.begin(), runs.size())); }
// The stress is in the problem colour. Colour 0 is the theme's text.
void prose(std::string_view text, Font font = kBody, Colour colour = 0);
void note(std::string_view text);  // small and muted
// As it is, with no marks read: for what users or tools wrote.
void verbatim(std::string_view text, Font font = kCode, Colour colour = 0);
void heading(std::string_view text);

// `text`, or as much of it as fits with an ellipsis.
std::string shortened(std::string text, Font font, float width);

}  // namespace wb::ui
