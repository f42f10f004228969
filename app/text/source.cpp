#include "text/source.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb {

std::string without_comments(std::string_view source) {
    std::string text(source);
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') {
            for (++at; at < text.size() && text[at] != '"' && text[at] != '\n';) at += text[at] == '\\' ? 2 : 1;
        } else if (text[at] == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
            const bool to_line_end = text[at + 1] == '/';
            const size_t end =
                std::min(text.find(to_line_end ? "\n" : "*/", at + 2), text.size()) + (to_line_end ? 0 : 2);
            for (; at < std::min(end, text.size()); ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
            --at;
        }
    }
    return text;
}

std::string for_compiler(const std::string& source) {
    if (find_undecoded(source) == std::string::npos) return source;
    // Its groups are a piece in which no escape counts, a literal in which one does, and a quote that opens neither.
    static const RE2 piece(R"re((?s)(//[^\n]*|/\*.*?\*/|#[ \t]*include[^\n]*|\bR"[^(\n]*\(.*?\)[^"\s]*"|\w+|[^"'])|)re"
                           R"re(("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.){1,4}')|(.))re",
                           RE2::Latin1);
    std::string bytes;
    std::string_view rest = source;
    for (std::string other, literal, stray; RE2::Consume(&rest, piece, &other, &literal, &stray);
         bytes.append(other).append(literal).append(stray))
        for (size_t at = 0; (at = find_undecoded(literal)) != std::string::npos;)
            literal.replace(
                at, 3, fmt::format("\\{:o}", static_cast<unsigned char>(original_bytes(literal.substr(at, 3))[0])));
    return original_bytes(std::move(bytes));
}

std::vector<uint32_t> lines_with(std::string_view source, std::string_view word) {
    const std::string code = without_comments(source);
    const RE2 whole(R"(\b)" + RE2::QuoteMeta(word) + R"(\b)");
    std::vector<uint32_t> numbers;
    uint32_t number = 0;
    for (const std::string_view line : lines_of(code))
        if (++number; RE2::PartialMatch(line, whole)) numbers.push_back(number);
    return numbers;
}

std::vector<std::string> items_of(std::string_view text) {
    std::vector<std::string> items(1);
    int brackets = 0, angles = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '(' || c == '[' || c == '{') ++brackets;
        if ((c == ')' || c == ']' || c == '}') && --brackets < 0) break;
        if (c == '<' && at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0 &&
            !text.substr(at).starts_with("<<"))
            ++angles;
        if (c == '>' && angles > 0) --angles;
        if (c == ',' && brackets == 0 && angles == 0)
            items.emplace_back();
        else
            items.back() += c;
    }
    for (std::string& item : items) item = std::string(trimmed(item));
    if (items.front().empty() || items.front() == "void") items.clear();
    return items;
}

}  // namespace wb
