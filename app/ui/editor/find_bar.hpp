// The bar above an editor that finds, replaces, or goes to a line.
#pragma once

#include <functional>

#include "ui/editor/search.hpp"
#include "ui/kit/controls.hpp"

namespace wb::ui {

class FindBar {
public:
    enum class Mode : uint8_t { Closed, Find, Replace, GoToLine };

    struct Outcome {
        bool moved = false, edited = false;
        bool returns_keys = false;  // to the editor
    };
    // Whether the text may grow to so many bytes. Null if it cannot be changed at all.
    using Permit = std::function<bool(uint64_t bytes)>;

    void open(Mode mode, const Document& document);  // it takes the keys, and a selection as the text to find
    void close();
    bool is_open() const { return mode_ != Mode::Closed; }
    bool has_keys() const { return has_keys_; }

    void search(std::string_view text);  // whenever the text has changed
    std::span<const TextSpan> matches() const { return matches_; }

    Outcome draw(Document& document, uint32_t lines, const Permit& permit);

private:
    enum class Field : uint8_t { None, Query, Replacement, Line };

    Typed draw_field(Field field, const std::string& name, std::string& text, float width, const std::string& hint);
    void draw_close_button(Outcome& outcome);
    void draw_find_row(Document& document, bool can_replace, Outcome& outcome);
    bool draw_switches();  // returns whether one was clicked
    void draw_replace_row(Document& document, const Permit& permit, Outcome& outcome);
    void draw_line_row(Document& document, uint32_t lines, Outcome& outcome);
    std::string count_text(const Document& document) const;

    Mode mode_ = Mode::Closed;
    Field to_focus_ = Field::None;
    bool has_keys_ = false;
    SearchQuery query_;
    std::string replacement_, line_;
    std::vector<TextSpan> matches_;
};

}  // namespace wb::ui
