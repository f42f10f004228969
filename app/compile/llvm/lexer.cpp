#include "compile/llvm/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::compile::ir {
namespace {

bool is_sigil(char c) { return c == '%' || c == '@' || c == '!' || c == '#'; }

bool is_in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '.' || c == '$' || c == '-' || c == '+';
}

size_t token_length(std::string_view text) {
    if (text.empty()) return 0;
    size_t end = is_sigil(text[0]) ? 1 : 0;
    if (end < text.size() && text[end] == '"') return std::min(text.find('"', end + 1), text.size() - 1) + 1;
    while (end < text.size() && is_in_word(text[end])) ++end;
    return std::max<size_t>(end, 1);
}

}  // namespace

std::string_view Lexer::take() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r"), rest_.size()));
    if (rest_.starts_with(';')) rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    const std::string_view token = rest_.substr(0, token_length(rest_));
    rest_.remove_prefix(token.size());
    return std::exchange(next_, token);
}

bool Lexer::accept(std::string_view token) {
    if (next_ != token) return false;
    take();
    return true;
}

void Lexer::expect(std::string_view token) {
    if (!accept(token)) fail();
}

uint64_t Lexer::number() {
    if (next_.empty() || std::isdigit(static_cast<unsigned char>(next_[0])) == 0) fail();
    return number_in(take());
}

std::string_view Lexer::take_line() {
    const std::string_view all(next_.data(), next_.size() + rest_.size()), line = all.substr(0, all.find('\n'));
    rest_ = all.substr(std::min(line.size() + 1, all.size()));
    take();
    return line;
}

void Lexer::skip_brackets() {
    if (!accept("(")) return;
    for (int depth = 1; depth > 0; take()) {
        if (at_line_end()) fail();
        depth += next_ == "(" ? 1 : next_ == ")" ? -1 : 0;
    }
}

void Lexer::fail() const {
    constexpr size_t kShown = 40;
    const std::string_view all(next_.data(), next_.size() + rest_.size());
    throw Unsupported(tr("Warpbook cannot read what clang made of this code, at \"{}\".",
                         all.substr(0, std::min(all.find('\n'), kShown))));
}

std::string name_in(std::string_view token) {
    if (!token.empty() && is_sigil(token[0])) token.remove_prefix(1);
    if (token.size() < 2 || token[0] != '"') return std::string(token);
    std::string name;
    for (size_t i = 1; i + 1 < token.size(); ++i) {
        auto byte = static_cast<uint8_t>(token[i]);
        const bool is_escaped = byte == '\\';
        if (is_escaped) ++i;
        if (is_escaped && token[i] != '\\' && i + 2 < token.size()) {
            std::from_chars(&token[i], &token[i + 2], byte, 16);
            ++i;
        }
        name += static_cast<char>(byte);
    }
    return name;
}

uint64_t number_in(std::string_view token) {
    if (!token.empty() && is_sigil(token[0])) token.remove_prefix(1);
    uint64_t number = 0;
    std::from_chars(token.data(), token.data() + token.size(), number);
    return number;
}

}  // namespace wb::compile::ir
