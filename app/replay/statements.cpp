#include "replay/statements.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

bool is_one_of(std::string_view token, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, token) != 0;
}

bool is_word(std::string_view token) {
    return !token.empty() && (std::isalnum(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_');
}

// The state of the statement that is being read in one pair of braces.
struct OpenBlock {
    uint32_t number = 0;
    uint32_t first = 0;  // line; 0 between statements
    std::string brackets;
    bool is_heading = false, is_label = false;

    bool opens_block(std::string_view token, std::string_view previous) const {
        return token == "{" && !brackets.ends_with('{') && !is_one_of(previous, {"=", ",", "(", "return"});
    }

    void take(std::string_view token, std::string_view previous) {
        if (is_one_of(token, {"(", "[", "{"})) {
            if (brackets.empty()) is_heading = is_one_of(previous, {"if", "for", "while", "switch", "constexpr"});
            brackets += token;
        } else if (is_one_of(token, {")", "]", "}"}) && !brackets.empty()) {
            brackets.pop_back();
            if (brackets.empty() && is_heading) first = 0;
        } else if (is_one_of(token, {"case", "default"})) {
            is_label = true;
        } else if (brackets.empty() && (is_one_of(token, {";", "else", "do"}) || (token == ":" && is_label))) {
            first = 0;
            is_label = false;
        }
    }
};

}  // namespace

Statements::Statements(std::string_view source) {
    static const RE2 next_token(
        R"re(\s*("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w\x80-\xFF]+|::|->|[-+*/%&|^<>=!]=|\S))re", RE2::Latin1);
    const std::string code = without_comments(source);
    std::vector<OpenBlock> open(1);
    std::string_view previous;
    bool in_directive = false;
    for (std::string_view rest : lines_of(code)) {
        const auto number = static_cast<uint32_t>(lines_.size());
        lines_.push_back({number, open.back().number});
        const bool is_directive = in_directive || trimmed(rest).starts_with('#');
        in_directive = is_directive && trimmed(rest).ends_with('\\');
        bool starts_line = true;
        for (std::string_view token; !is_directive && RE2::Consume(&rest, next_token, &token); previous = token) {
            OpenBlock& block = open.back();
            const bool closes = token == "}" && block.brackets.empty();
            if (std::exchange(starts_line, false)) {
                // A macro may stand for a whole statement, with no semicolon after it.
                if (block.brackets.empty() && is_word(token) && previous != "return" &&
                    (is_word(previous) || is_one_of(previous, {")", ":"})) &&
                    (previous != ":" || !says(block.first, {"?"})))
                    block.first = 0;
                if (block.first != 0 && !closes && !block.opens_block(token, previous))
                    lines_.back().first = block.first;
            }
            if (block.first == 0) block.first = lines_.back().first;
            std::string& text = lines_[lines_.back().first].text;
            text.append(text.empty() ? " " : "").append(token.starts_with('"') ? "\"\"" : token).append(" ");
            if (block.opens_block(token, previous)) {
                if (block.brackets.empty()) block.first = 0;
                open.push_back({static_cast<uint32_t>(ends_.size())});
                ends_.push_back(UINT32_MAX);
            } else if (closes && open.size() > 1) {
                ends_[block.number] = number;
                open.pop_back();
                // What follows the body of a lambda is not the same step as what came before it.
                open.back().first = 0;
            } else {
                block.take(token, previous);
            }
        }
    }
}

bool Statements::says(uint32_t line, std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return text(line).find(fmt::format(" {} ", word)) != std::string::npos; });
}

}  // namespace wb::replay
