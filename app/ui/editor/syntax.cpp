#include "ui/editor/syntax.hpp"

namespace wb::ui {
namespace {

constexpr std::string_view kBrackets = "()[]{}";

}  // namespace

std::string code_only(std::string_view text) {
    std::string code(text);
    const auto blank = [&](size_t from, size_t to) {
        for (; from < to; ++from) code[from] = text[from] == '\n' ? '\n' : ' ';
        return to;
    };
    for (size_t at = 0; at < text.size();) {
        const std::string_view rest = text.substr(at);
        if (rest.starts_with("//")) {
            at = blank(at, line_end(text, at));
        } else if (rest.starts_with("/*")) {
            at = blank(at, std::min(text.find("*/", at + 2), text.size() - 2) + 2);
        } else if (rest[0] == '"' || rest[0] == '\'') {
            size_t end = at + 1;
            while (end < text.size() && text[end] != rest[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
            at = blank(at + 1, std::min(end, text.size())) + 1;
        } else if (is_name_character(rest[0])) {
            // The ' in 1'000 opens no literal.
            const bool number = !is_name(rest);
            while (at < text.size() && (is_name_character(text[at]) || (number && text[at] == '\''))) ++at;
        } else {
            ++at;
        }
    }
    return code;
}

std::optional<size_t> bracket_beside(std::string_view code, size_t cursor) {
    for (const size_t at : {cursor - 1, cursor})
        if (at < code.size() && kBrackets.find(code[at]) != std::string_view::npos) return at;
    return std::nullopt;
}

std::optional<size_t> matching_bracket(std::string_view code, size_t bracket) {
    const size_t kind = kBrackets.find(code[bracket]);
    if (kind == std::string_view::npos) return std::nullopt;
    const bool opens = kind % 2 == 0;
    int depth = 0;
    for (size_t at = bracket; at < code.size(); at = opens ? at + 1 : at - 1) {
        depth += code[at] == kBrackets[kind] ? 1 : code[at] == kBrackets[kind ^ 1] ? -1 : 0;
        if (depth == 0) return at;
    }
    return std::nullopt;
}

std::string_view qualified_name_at(std::string_view code, size_t at) {
    if (at >= code.size() || !is_name_character(code[at])) return {};
    TextSpan name = name_around(code, at);
    while (name.begin > 0 && code[name.begin - 1] == '.') name.begin = name_around(code, name.begin - 1).begin;
    // A member of an expression, as in a[i].x, must not pass for a variable of that name.
    return is_name(name.in(code)) && !code.substr(0, name.begin).ends_with("->") ? name.in(code) : "";
}

bool is_name(std::string_view word) {
    return !word.empty() && is_name_character(word[0]) && std::isdigit(static_cast<unsigned char>(word[0])) == 0;
}

}  // namespace wb::ui
