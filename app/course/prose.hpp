// A lesson's Markdown, as the few kinds of paragraph that the window can show.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wb::course {

struct Span {
    std::string text;
    bool code = false, strong = false;
    std::string link;  // "launch:NAME", "error:CAUSE" or "lesson:NAME"; empty for none
};

// The NAME of a link "SCHEME:NAME", or nothing if it has another scheme.
std::optional<std::string> link_target(const std::string& link, const std::string& scheme);

struct Paragraph {
    enum class Kind : uint8_t { Text, Item, Code };
    Kind kind = Kind::Text;
    std::vector<Span> spans;
    std::string marker;  // of an item: a bullet or a number
    uint32_t line = 0;

    std::string plain() const;  // with code between backticks
};
using Prose = std::vector<Paragraph>;

struct LessonText {
    std::string title;
    Prose idea, task, explanation;
    std::vector<Prose> hints;

    Prose all() const;
};

// Throws InputError, with the file and the line.
LessonText parse_lesson_text(const std::string& markdown, const std::filesystem::path& file);

// The same Markdown without its comments, and with a mark in the place of each paragraph, list or block of code whose
// text is `unwanted`.
std::string without_paragraphs(const std::string& markdown,
                               const std::function<bool(const std::string& text, bool in_explanation)>& unwanted);

}  // namespace wb::course
