#include "compile/clang/source_tokens.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cctype>
#include <string>

namespace wb::compile::outline {

namespace {

int bracket_change(Token token) {
    return int{is_among(token, {"(", "[", "{"})} - int{is_among(token, {")", "]", "}"})};
}

// Follows #if and its kind, to say which tokens belong to Lexed::other_branches.
class Conditions {
public:
    void read(Tokens directive) {
        const Token word = token_at(directive, 1);
        if (word.starts_with("if")) {
            open_.push_back(
                {.depth = depth_, .is_never = word == "if" && directive.size() == 3 && directive[2] == "0"});
        } else if (word == "endif" && !open_.empty()) {
            open_.pop_back();
        } else if (word.starts_with("el") && !open_.empty()) {
            open_.back().is_never = open_.back().depth != depth_;
        }
    }

    bool takes(Token token) {
        if (std::ranges::any_of(open_, &Condition::is_never)) return false;
        depth_ += bracket_change(token);
        return true;
    }

private:
    struct Condition {
        int depth = 0;  // of brackets, where it starts
        bool is_never = false;
    };

    std::vector<Condition> open_;
    int depth_ = 0;
};

}  // namespace

Lexed lex(std::string_view source) {
    static const RE2 piece(
        R"re((?s)//(?:\\\r?\n|[^\n])*|/\*.*?(?:\*/|$)|\\\r?\n|[ \t\r\f\v]+|\xEF\xBB\xBF|)re"
        R"re((?:u8|[uUL])?R"(?:\(.*?(?:\)"|$)|\w+\(.*?(?:\)\w+"|$))|(?:u8|[uUL])?"(?:[^"\\\n]|\\\r?.)*"|)re"
        R"re('(?:[^'\\\n]|\\.)+'|\.?\d(?:'?[\w.])*|[\w$\x80-\xFF]+|::|->|\.\.\.|[=!<>]=|.)re",
        RE2::Latin1);
    Lexed lexed;
    Conditions conditions;
    bool starts_line = true, in_directive = false;
    for (std::string_view rest = source, before = rest; RE2::Consume(&rest, piece); before = rest) {
        const Token token = before.substr(0, before.size() - rest.size());
        if (token == "\n" && in_directive) conditions.read(lexed.directives.back());
        if (token == "\n") starts_line = true, in_directive = false;
        if (std::isspace(static_cast<unsigned char>(token[0])) != 0 || token[0] == '\\' || token == kByteOrderMark ||
            token.starts_with("//") || token.starts_with("/*"))
            continue;
        if (starts_line && token == "#") lexed.directives.emplace_back(), in_directive = true;
        (in_directive              ? lexed.directives.back()
         : conditions.takes(token) ? lexed.code
                                   : lexed.other_branches)
            .push_back(token);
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
        depth += bracket_change(tokens[at]);
        if (++at; depth <= 0) break;
    }
    return std::min(at, tokens.size());
}

size_t find_outside_groups(Tokens tokens, size_t at, std::string_view wanted) {
    while (at < tokens.size() && tokens[at] != wanted) at = after_group(tokens, at);
    return std::min(at, tokens.size());
}

// A comma between a template's arguments is no end of an item, and has a < before it.
std::vector<Tokens> items_in(Tokens list) {
    std::vector<Tokens> items;
    for (size_t at = 0, end = 0; at < list.size(); at = end + 1) {
        const auto is_open = [&] {
            const Tokens part = list.subspan(at, end - at);
            return std::ranges::count(part, "<") > std::ranges::count(part, ">") &&
                   std::ranges::count(list.subspan(end), ">") != 0;
        };
        end = find_outside_groups(list, at, ",");
        while (is_open()) end = find_outside_groups(list, end + 1, ",");
        if (end != at) items.push_back(list.subspan(at, end - at));
    }
    return items;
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
