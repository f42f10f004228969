#include "compile/clang/source_tokens.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <string>

namespace wb::compile::outline {

Lexed lex(std::string_view source) {
    static const RE2 piece(
        R"re((?s)//(?:\\\r?\n|[^\n])*|/\*.*?(?:\*/|$)|\\\r?\n|[ \t\r\f\v]+|\xEF\xBB\xBF|)re"
        R"re((?:u8|[uUL])?R"(?:\(.*?(?:\)"|$)|\w+\(.*?(?:\)\w+"|$))|(?:u8|[uUL])?"(?:[^"\\\n]|\\\r?.)*"|)re"
        R"re('(?:[^'\\\n]|\\.)+'|\.?\d(?:'?[\w.])*|[\w$\x80-\xFF]+|::|->|\.\.\.|[=!<>]=|.)re",
        RE2::Latin1);
    Lexed lexed;
    bool starts_line = true, in_directive = false;
    for (std::string_view rest = source, before = rest; RE2::Consume(&rest, piece); before = rest) {
        const Token token = before.substr(0, before.size() - rest.size());
        if (token == "\n") starts_line = true, in_directive = false;
        if (std::isspace(static_cast<unsigned char>(token[0])) != 0 || token[0] == '\\' || token == "\xEF\xBB\xBF" ||
            token.starts_with("//") || token.starts_with("/*"))
            continue;
        if (starts_line && token == "#") lexed.directives.emplace_back(), in_directive = true;
        (in_directive ? lexed.directives.back() : lexed.code).push_back(token);
        starts_line = false;
    }
    return lexed;
}

bool is_name(Token token) {
    if (token.empty() || token.back() == '"') return false;
    const auto first = static_cast<unsigned char>(token[0]);
    return std::isalpha(first) != 0 || first == '_' || first >= 0x80;
}

bool is_among(Token token, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, token) != words.end();
}

Token token_at(Tokens tokens, size_t at) { return at < tokens.size() ? tokens[at] : Token{}; }

size_t balanced_length(Tokens tokens) {
    constexpr size_t kDeepest = 64;
    std::string closers;
    size_t length = 0;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token token = tokens[at];
        if (is_among(token, {"(", "[", "{"})) closers += token == "(" ? ')' : token == "[" ? ']' : '}';
        if (closers.size() > kDeepest) return length;
        if (is_among(token, {")", "]", "}"})) {
            if (!closers.ends_with(token)) return length;
            closers.pop_back();
        }
        if (closers.empty() && is_among(token, {";", "}"})) length = at + 1;
    }
    return closers.empty() ? tokens.size() : length;
}

size_t after_group(Tokens tokens, size_t at) {
    for (int depth = 0; at < tokens.size();) {
        depth += int{is_among(tokens[at], {"(", "[", "{"})} - int{is_among(tokens[at], {")", "]", "}"})};
        if (++at; depth <= 0) break;
    }
    return std::min(at, tokens.size());
}

size_t find_outside_groups(Tokens tokens, size_t at, std::string_view wanted) {
    while (at < tokens.size() && tokens[at] != wanted) at = after_group(tokens, at);
    return std::min(at, tokens.size());
}

size_t find_launch(Tokens tokens, size_t at) {
    for (; at + 2 < tokens.size(); ++at)
        if (tokens[at] == "<" && tokens[at + 1] == "<" && tokens[at + 2] == "<" &&
            token_at(tokens, at - 1) != "operator")
            return at;
    return tokens.size();
}

size_t find_launch_end(Tokens tokens, size_t launch) {
    for (size_t at = launch + 3; at + 2 < tokens.size() && tokens[at] != ";"; at = after_group(tokens, at))
        if (tokens[at] == ">" && tokens[at + 1] == ">" && tokens[at + 2] == ">" && token_at(tokens, at + 3) != ">")
            return at;
    return tokens.size();
}

}  // namespace wb::compile::outline
