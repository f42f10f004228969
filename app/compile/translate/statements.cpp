#include "compile/translate/statements.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::compile::backend {
namespace {

// It knows brackets and a few keywords, and in doubt starts a statement, which leaves clang's own line.
class StatementScanner {
public:
    bool starts_statement(std::string_view token, bool first_of_line) {
        // A macro may stand for a whole statement, with no semicolon after it.
        const bool follows_macro = first_of_line && is_word(token) && (is_word(previous_) || previous_ == ")") &&
                                   previous_ != "return" && in_block();
        const bool starts = expected_ || follows_macro || (token == "}" && in_block());
        expected_ = token == "else" || token == "do" || (token == ";" && in_block());
        if (starts) first_ = token;
        if (token == ":" && (first_ == "case" || first_ == "default")) expected_ = true;
        if (token == "(") open_.push_back(is_control(previous_) ? Bracket::Condition : Bracket::Other);
        if (token == "{") {
            expected_ = starts || !starts_list();
            open_.push_back(expected_ ? Bracket::Block : Bracket::Other);
        }
        if ((token == ")" || token == "}") && !open_.empty()) {
            expected_ = open_.back() != Bracket::Other;
            open_.pop_back();
        }
        previous_ = token;
        return starts;
    }

private:
    enum class Bracket : uint8_t { Block, Condition, Other };

    static bool is_word(std::string_view token) {
        return !token.empty() && (std::isalpha(static_cast<unsigned char>(token[0])) != 0 || token[0] == '_');
    }
    static bool is_control(std::string_view word) {
        return word == "if" || word == "for" || word == "while" || word == "switch";
    }
    bool in_block() const { return open_.empty() || open_.back() == Bracket::Block; }
    bool starts_list() const {
        return previous_ == "=" || previous_ == "," || previous_ == "(" || previous_ == "{" || previous_ == "return";
    }

    std::vector<Bracket> open_;
    std::string_view previous_, first_;
    bool expected_ = true;
};

}  // namespace

Statements::Statements(std::string_view source) {
    static const RE2 next_token(R"re(\s*("(?:\\.|[^"\\])*"|\d[\w'.]*|'(?:\\.|[^'\\])*'|\w+|::|\S))re", RE2::Latin1);
    const std::string code = without_comments(source);
    StatementScanner scanner;
    uint32_t number = 0;
    bool in_directive = false;
    for (const std::string_view line : lines_of(code)) {
        ++number;
        // After #line, the compiler's numbers are not those of the text.
        if (trimmed(line).starts_with("#line")) starts_.clear();
        if (trimmed(line).starts_with("#line")) return;
        if (in_directive || trimmed(line).starts_with('#')) {
            in_directive = trimmed(line).ends_with('\\');
            continue;
        }
        std::string_view rest = line, token;
        for (bool first = true; RE2::Consume(&rest, next_token, &token); first = false)
            if (scanner.starts_statement(token, first))
                starts_.push_back({number, static_cast<uint32_t>(token.data() - line.data() + 1)});
    }
}

Position Statements::start_of(Position inside) const {
    const auto after = std::ranges::upper_bound(starts_, inside);
    return after == starts_.begin() ? inside : *std::prev(after);
}

}  // namespace wb::compile::backend
