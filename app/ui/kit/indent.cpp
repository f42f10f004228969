#include "ui/kit/indent.hpp"

#include <algorithm>
#include <string>

#include "text/text.hpp"

namespace wb::ui {
namespace {

std::string_view text_of(const ImGuiInputTextCallbackData& data) {
    return {data.Buf, static_cast<size_t>(data.BufTextLen)};
}

int line_start(const ImGuiInputTextCallbackData& data, int at) {
    return static_cast<int>(text_of(data).substr(0, static_cast<size_t>(at)).rfind('\n') + 1);
}

std::string leading_space(std::string_view line) { return std::string(line.substr(0, line.find_first_not_of(" \t"))); }

// One level, as the text has it after its first opening brace.
std::string level_of(std::string_view text) {
    const size_t brace = text.find("{\n");
    const std::string found = brace == std::string_view::npos ? "" : leading_space(text.substr(brace + 2));
    return found.empty() || found.size() > 8 ? "  " : found;
}

int remove_level(ImGuiInputTextCallbackData& data, int start, const std::string& level) {
    const std::string space = leading_space(text_of(data).substr(static_cast<size_t>(start)));
    const auto count = static_cast<int>(std::min(space.size(), space.starts_with('\t') ? 1 : level.size()));
    if (count != 0) data.DeleteChars(start, count);
    return count;
}

}  // namespace

void indent_new_line(ImGuiInputTextCallbackData& data) {
    const int start = line_start(data, data.CursorPos - 1);
    const std::string_view above(data.Buf + start, data.Buf + data.CursorPos - 1);
    const bool opens = trimmed(above).ends_with('{') && data.Buf[data.CursorPos] != '}';
    const std::string space = leading_space(above) + (opens ? level_of(text_of(data)) : "");
    data.InsertChars(data.CursorPos, space.c_str());
}

void outdent_closing_brace(ImGuiInputTextCallbackData& data) {
    const int start = line_start(data, data.CursorPos);
    if (trimmed({data.Buf + start, data.Buf + data.CursorPos}) != "}") return;
    int opening = start;
    for (int detail = 1; detail != 0;) {
        if (--opening < 0) return;
        detail += data.Buf[opening] == '}' ? 1 : data.Buf[opening] == '{' ? -1 : 0;
    }
    const std::string space = leading_space(text_of(data).substr(static_cast<size_t>(line_start(data, opening))));
    data.DeleteChars(start, data.CursorPos - 1 - start);
    data.InsertChars(start, space.c_str());
}

void shift_lines(ImGuiInputTextCallbackData& data, bool outwards) {
    const std::string level = level_of(text_of(data));
    const bool selects = data.HasSelection();
    if (!selects && !outwards) return data.InsertChars(data.CursorPos, level.c_str());
    const int first = line_start(data, selects ? std::min(data.SelectionStart, data.SelectionEnd) : data.CursorPos);
    int end = selects ? std::max(data.SelectionStart, data.SelectionEnd) : data.CursorPos;
    for (int start = line_start(data, selects ? end - 1 : end);; start = line_start(data, start - 1)) {
        if (!outwards) data.InsertChars(start, level.c_str());
        end += outwards ? -remove_level(data, start, level) : static_cast<int>(level.size());
        if (start == first) break;
    }
    if (!selects) return;
    data.SelectionStart = first;
    data.CursorPos = data.SelectionEnd = std::max(end, first);
}

}  // namespace wb::ui
