// Where each character of a text lies, measured from the text's top left corner. A line is one row unless it wraps.
#pragma once

#include "ui/editor/document.hpp"
#include "ui/kit/code.hpp"

namespace wb::ui {

// Cuts a line into pieces that each fit in `columns`, between words if it can. All but the first get `indent` fewer.
std::vector<TextSpan> wrap_line(std::string_view line, size_t columns, size_t indent);

class TextLayout {
public:
    struct Row {
        TextSpan span;
        uint32_t line = 1;
        uint16_t indent = 0;  // in columns
        bool starts_line = true;
        Highlighter state;  // at the start of its line
    };

    // Whenever the text has changed. It must stay in its place for as long as it is asked about.
    void set_text(const std::string& text);
    void wrap_at(size_t columns);  // 0 for never

    float font_height = 1;

    const std::vector<Row>& rows() const { return rows_; }
    uint32_t lines() const { return rows_.back().line; }
    size_t columns() const { return widest_; }  // of the longest line
    float width(std::string_view text) const;
    float column_width() const { return width("m"); }
    float top_of(size_t row) const { return static_cast<float>(row) * font_height; }

    size_t row_of(size_t offset) const;
    size_t row_at(float y) const;  // the nearest
    size_t first_row_of(uint32_t line) const;
    float x_of(size_t row, size_t offset) const;
    ImVec2 place_of(size_t offset) const;
    size_t offset_in(size_t row, float x) const;  // the nearest place for a cursor

private:
    void make_rows();

    std::string_view text_;
    std::vector<Row> rows_{1};
    size_t widest_ = 0, wrap_ = 0;
};

}  // namespace wb::ui
