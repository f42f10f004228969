// C++ source as tokens, with no preprocessing. Each token is a view into the source, so it knows its place there.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace wb::compile::outline {

using Token = std::string_view;
using Tokens = std::span<const Token>;

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

struct Lexed {
    std::vector<Token> code;
    std::vector<std::vector<Token>> directives;  // each starts with its #
    // Taken out of `code`, so that its brackets match: what is under #if 0, and the later branches of a condition whose
    // branches each open or close a bracket.
    std::vector<Token> other_branches;
};

// Operators are single characters, but for ::, ->, ..., and comparisons that end in =.
Lexed lex(std::string_view source);

bool is_name(Token token);
bool is_among(Token token, std::initializer_list<std::string_view> words);
// Empty outside the tokens, also for an index that wrapped below 0.
Token token_at(Tokens tokens, size_t at);

// How many tokens come before the first declaration whose brackets do not match, or lie deeper than recursion may
// safely follow.
size_t balanced_length(Tokens tokens);
// The place after the token at `at`, or after the bracket that closes it if it is (, [ or {.
size_t after_group(Tokens tokens, size_t at);
// The place of the first `wanted` from `at` on that is in no bracket, or the end.
size_t find_outside_groups(Tokens tokens, size_t at, std::string_view wanted);
// The arguments or parameters of a list, without its brackets.
std::vector<Tokens> items_in(Tokens list);
// The place of the first <<<, or the end.
size_t find_launch(Tokens tokens, size_t at = 0);
// The place of the >>> that closes the <<< at `launch`, or the end.
size_t find_launch_end(Tokens tokens, size_t launch);

}  // namespace wb::compile::outline
