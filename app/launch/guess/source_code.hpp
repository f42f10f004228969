// A source file as tokens with its macros expanded, and its functions found. This is right for ordinary programs, and
// only ever leads to a guess.
#pragma once

#include <map>
#include <set>
#include <string>

#include "compile/clang/source_tokens.hpp"

namespace wb::launch::guess {

using compile::outline::after_group;
using compile::outline::find_outside_groups;
using compile::outline::is_among;
using compile::outline::is_name;
using compile::outline::Token;
using compile::outline::token_at;
using compile::outline::Tokens;

// It holds views into the text, which must outlive it. Operators such as <<< and += are one token each.
class SourceCode {
public:
    struct Function {
        Token name;
        Tokens parameters, body;  // without their brackets
    };

    explicit SourceCode(std::string_view text);
    SourceCode(const SourceCode&) = delete;

    const Function* function(Token name) const;
    // The body of the function, and those of all that it calls.
    std::vector<Token> reach_of(Token name) const;
    uint32_t line_of(Token token) const;

    std::vector<Function> functions;
    std::vector<Tokens> globals;  // the declarations outside functions
    // Macros that are arithmetic on numbers alone. They stay in the tokens, as constants.
    std::map<Token, std::vector<Token>> numbers;

private:
    struct Macro {
        bool takes_arguments = false;
        std::vector<Token> parameters, body;
    };

    void define(Tokens directive);
    void expand(Tokens tokens, std::vector<Token>& out, std::set<Token>& open);
    void find_functions();

    std::string_view text_;
    std::map<Token, Macro> macros_;
    std::vector<Token> tokens_;
    size_t expansions_ = 0;
};

// The items between commas that are in no bracket.
std::vector<Tokens> split_at_commas(Tokens list);
// What lies within the bracket that opens at `at`.
Tokens inside(Tokens tokens, size_t at);
bool is_number(Token token);

}  // namespace wb::launch::guess
