// Source code, coloured.
#pragma once

#include <set>

#include "ui/kit/prose.hpp"

namespace wb::ui {

const std::set<std::string_view>& keywords();  // of C++

// Colours one line after another, since a comment may go on from one to the next.
class Highlighter {
public:
    // Lines that are not drawn must still be passed here, in order.
    std::vector<TextRun> runs(std::string_view line);
    void draw(std::string_view line, ImVec2 at);

private:
    bool in_comment_ = false;
};

struct CodeLine {
    std::string_view text;
    std::string margin;  // its number, or a sign
    Colour tint = picture::kClear;
};

std::vector<CodeLine> numbered(std::string_view source);

// The lines that go and the lines that come, with `context` others round them.
void diff_box(const char* name, std::string_view before, std::string_view after, size_t context);

// As tall as its lines, and scrolls sideways.
void code_box(const char* name, std::span<const CodeLine> lines);

}  // namespace wb::ui
