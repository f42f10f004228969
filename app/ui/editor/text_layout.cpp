#include "ui/editor/text_layout.hpp"

#include <utility>

namespace wb::ui {
namespace {

// ImGui draws every tab as four spaces.
size_t columns_of_byte(char c) { return c == '\t' ? 4 : (static_cast<unsigned char>(c) & 0xC0) == 0x80 ? 0 : 1; }

size_t columns_of(std::string_view text) {
    size_t columns = 0;
    for (const char c : text) columns += columns_of_byte(c);
    return columns;
}

}  // namespace

std::vector<TextSpan> wrap_line(std::string_view line, size_t columns, size_t indent) {
    std::vector<TextSpan> pieces;
    for (size_t begin = 0; pieces.empty() || begin < line.size(); begin = pieces.back().end) {
        const size_t room = columns - (pieces.empty() ? 0 : indent), code = line.find_first_not_of(" \t", begin);
        size_t end = begin, after_space = 0, after_sign = 0;
        for (size_t used = 0; end < line.size() && (used += columns_of_byte(line[end])) <= room; ++end) {
            if (end >= code && line[end] == ' ') after_space = end + 1;
            if (end >= code && !is_name_character(line[end]) && line[end] != '.') after_sign = end + 1;
        }
        if (end < line.size())
            end = after_space != 0  ? after_space
                  : after_sign != 0 ? after_sign
                                    : std::max(end, next_character(line, begin));
        pieces.push_back({begin, end});
    }
    return pieces;
}

void TextLayout::set_text(const std::string& text) {
    text_ = text;
    make_rows();
}

void TextLayout::wrap_at(size_t columns) {
    if (std::exchange(wrap_, columns) != columns) make_rows();
}

void TextLayout::make_rows() {
    constexpr size_t kHanging = 4;
    rows_.clear();
    widest_ = 0;
    Highlighter state;
    uint32_t number = 0;
    for (size_t begin = 0; begin <= text_.size(); begin = rows_.back().span.end + 1) {
        const TextSpan whole{begin, line_end(text_, begin)};
        const std::string_view line = whole.in(text_);
        const size_t columns = columns_of(line);
        widest_ = std::max(widest_, columns);
        ++number;
        if (wrap_ == 0 || columns <= wrap_) {
            rows_.push_back({whole, number, 0, true, state});
        } else {
            const size_t indent =
                std::min(columns_of(line.substr(0, line.find_first_not_of(" \t"))) + kHanging, wrap_ / 3);
            for (const TextSpan piece : wrap_line(line, wrap_, indent))
                rows_.push_back({{begin + piece.begin, begin + piece.end},
                                 number,
                                 static_cast<uint16_t>(piece.begin == 0 ? 0 : indent),
                                 piece.begin == 0,
                                 state});
        }
        if (line.find("/*") != std::string_view::npos || line.find("*/") != std::string_view::npos) state.runs(line);
    }
}

float TextLayout::width(std::string_view text) const {
    return text.empty()
               ? 0
               : kCode.handle()->CalcTextSizeA(font_height, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

size_t TextLayout::row_of(size_t offset) const {
    const auto after = std::ranges::upper_bound(rows_, offset, {}, [](const Row& row) { return row.span.begin; });
    return static_cast<size_t>(after - rows_.begin()) - 1;
}

size_t TextLayout::row_at(float y) const {
    return std::min(static_cast<size_t>(std::clamp(y / font_height, 0.0F, static_cast<float>(rows_.size()))),
                    rows_.size() - 1);
}

size_t TextLayout::first_row_of(uint32_t line) const {
    return static_cast<size_t>(std::ranges::lower_bound(rows_, std::min(line, lines()), {}, &Row::line) -
                               rows_.begin());
}

float TextLayout::x_of(size_t row, size_t offset) const {
    return static_cast<float>(rows_[row].indent) * column_width() +
           width(TextSpan{rows_[row].span.begin, offset}.in(text_));
}

ImVec2 TextLayout::place_of(size_t offset) const {
    const size_t row = row_of(offset);
    return {x_of(row, offset), top_of(row)};
}

size_t TextLayout::offset_in(size_t row, float x) const {
    const TextSpan span = rows_[row].span;
    if (span.empty()) return span.begin;
    const char* rest = nullptr;
    kCode.handle()->CalcTextSizeA(font_height, x - x_of(row, span.begin) + column_width() / 2, 0,
                                  text_.data() + span.begin, text_.data() + span.end, &rest);
    const auto offset = static_cast<size_t>(rest - text_.data());
    // Where a line wraps, the end of a row is the start of the next.
    return row_of(offset) == row ? offset : previous_character(text_, offset);
}

}  // namespace wb::ui
