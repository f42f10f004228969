#include "ui/kit/code.hpp"

#include <imgui_internal.h>
#include <re2/re2.h>

#include <algorithm>

#include "explain/diff.hpp"
#include "text/dialect.hpp"
#include "text/text.hpp"

namespace wb::ui {
namespace {

bool in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || static_cast<unsigned char>(c) > 127;
}

Colour colour_of_word(std::string_view word) {
    static const RE2 opencl_keywords(
        "kernel|global|local|constant|private|restrict|u(?:char|short|int|long)|half|"
        "(?:u?(?:char|short|int|long)|float|double)(?:[2348]|16)|barrier|CLK_\\w+");
    if (word == "blockIdx" || word == "gridDim" || word == "get_group_id" || word == "get_num_groups")
        return theme().grid;
    if (word == "threadIdx" || word == "blockDim" || word == "get_local_id" || word == "get_local_size")
        return theme().block;
    if (keywords().contains(word) || word.starts_with("__") || word.starts_with('#') ||
        word.starts_with("get_global_") || (dialect_is_opencl() && RE2::FullMatch(word, opencl_keywords)))
        return theme().keyword;
    return std::isdigit(static_cast<unsigned char>(word[0])) != 0 ? theme().literal : theme().text;
}

size_t end_of_quote(std::string_view text) {
    size_t at = 1;
    while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
    return at + 1;
}

}  // namespace

const std::set<std::string_view>& keywords() {
    static const std::set<std::string_view> all = {
        "auto",     "bool",   "break",    "case",   "char",    "class",  "const",     "constexpr", "continue",
        "default",  "dim3",   "do",       "double", "else",    "enum",   "extern",    "false",     "float",
        "for",      "goto",   "if",       "inline", "int",     "long",   "namespace", "nullptr",   "return",
        "short",    "size_t", "sizeof",   "static", "struct",  "switch", "template",  "true",      "typedef",
        "typename", "union",  "unsigned", "using",  "virtual", "void",   "volatile",  "while"};
    return all;
}

std::vector<TextRun> Highlighter::runs(std::string_view line) {
    std::vector<TextRun> found;
    while (!line.empty()) {
        size_t length = 1;
        Colour colour = theme().text;
        if (in_comment_ || line.starts_with("/*")) {
            const size_t end = line.find("*/", in_comment_ ? 0 : 2);
            in_comment_ = end == std::string_view::npos;
            length = in_comment_ ? line.size() : end + 2;
            colour = theme().muted;
        } else if (line.starts_with("//")) {
            length = line.size();
            colour = theme().muted;
        } else if (line[0] == '"' || line[0] == '\'') {
            length = end_of_quote(line);
            colour = theme().literal;
        } else if (in_word(line[0]) || line[0] == '#') {
            length = static_cast<size_t>(std::find_if_not(line.begin() + 1, line.end(), in_word) - line.begin());
            colour = colour_of_word(line.substr(0, length));
            // The axis belongs to its index, and the decimals to their number.
            if (colour != theme().text && line.substr(length).starts_with('.'))
                length = static_cast<size_t>(std::find_if_not(line.begin() + length + 1, line.end(), in_word) -
                                             line.begin());
        }
        if (found.empty() || found.back().colour != colour) found.push_back({.font = kCode, .colour = colour});
        found.back().text += line.substr(0, length);
        line.remove_prefix(std::min(length, line.size()));
    }
    return found;
}

void Highlighter::draw(std::string_view line, ImVec2 at) {
    for (const TextRun& run : runs(line)) {
        kCode.draw(at, run.colour, run.text);
        at.x += kCode.width(run.text);
    }
}

std::vector<CodeLine> numbered(std::string_view source) {
    std::vector<CodeLine> lines;
    for (const std::string_view text : lines_of(source)) lines.push_back({text, std::to_string(lines.size() + 1)});
    return lines;
}

void diff_box(const char* name, std::string_view before, std::string_view after, size_t context) {
    using Change = explain::DiffLine::Change;
    const std::vector<explain::DiffLine> diff = explain::near_changes(explain::diff(before, after), context);
    std::vector<CodeLine> lines;
    lines.reserve(diff.size());
    for (const explain::DiffLine& line : diff)
        lines.push_back(line.change == Change::Kept    ? CodeLine{line.text}
                        : line.change == Change::Added ? CodeLine{line.text, "+", theme().good_fill}
                                                       : CodeLine{line.text, "−", theme().problem_fill});
    code_box(name, lines);
}

void code_box(const char* name, std::span<const CodeLine> lines) {
    const ImVec2 padding = ems(0.45, 0.45);
    const float pitch = kCode.height() + em(0.08);
    float margin = 0, widest = 0;
    for (const CodeLine& line : lines) {
        margin = std::max(margin, kCode.width(line.margin) + em(0.55));
        widest = std::max(widest, kCode.width(line.text));
    }
    const ImVec2 content = ImVec2(margin + widest, pitch * static_cast<float>(lines.size())) + padding * 2;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme().well);
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, em(0.4));
    ImGui::BeginChild(
        name, {available_width(), content.y + (content.x > available_width() ? ImGui::GetStyle().ScrollbarSize : 0)},
        ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar);
    ImVec2 at = ImGui::GetCursorScreenPos() + padding;
    Highlighter highlighter;
    for (const CodeLine& line : lines) {
        const float left = ImGui::GetWindowPos().x;
        ImGui::GetWindowDrawList()->AddRectFilled({left, at.y}, {left + ImGui::GetWindowWidth(), at.y + pitch},
                                                  line.tint);
        kCode.draw({at.x + margin - em(0.55) - kCode.width(line.margin), at.y}, theme().muted, line.margin);
        highlighter.draw(line.text, {at.x + margin, at.y});
        at.y += pitch;
    }
    ImGui::Dummy(content);
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

}  // namespace wb::ui
