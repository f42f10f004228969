// The tokens of LLVM's text. A name keeps its sigil and its quotes, and the end of a line is the token "\n".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wb::compile::ir {

class Lexer {
public:
    explicit Lexer(std::string_view text) : rest_(text) { take(); }

    std::string_view peek() const { return next_; }  // empty at the end
    std::string_view take();
    bool accept(std::string_view token);
    void expect(std::string_view token);
    uint64_t number();

    bool at_line_end() const { return next_.empty() || next_ == "\n"; }
    std::string_view take_line();
    void skip_brackets();  // if the next token opens some

    [[noreturn]] void fail() const;

private:
    std::string_view rest_, next_;
};

// Without a sigil, quotes or escapes.
std::string name_in(std::string_view token);
// Of "12", "!12" or "#12"; otherwise 0.
uint64_t number_in(std::string_view token);

}  // namespace wb::compile::ir
