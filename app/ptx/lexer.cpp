#include "ptx/lexer.hpp"

#include <absl/strings/charconv.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>

#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool in_word(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$' || c == '%' || c == '.';
}

bool has_prefix(std::string_view token, char letter) {
    return token.size() > 2 && token[0] == '0' && std::tolower(static_cast<unsigned char>(token[1])) == letter;
}

}  // namespace

Lexer::Lexer(std::string_view text) : text_(text) { advance(); }

void Lexer::advance() {
    const auto skip_to = [&](std::string_view end, size_t from) {
        const size_t found = text_.find(end, from);
        at_ = found == std::string_view::npos ? text_.size() : found + end.size();
    };
    while (at_ < text_.size()) {
        const std::string_view rest = text_.substr(at_);
        if (rest.starts_with("//"))
            skip_to("\n", at_);
        else if (rest.starts_with("/*"))
            skip_to("*/", at_ + 2);
        else if (std::isspace(static_cast<unsigned char>(rest[0])) || rest[0] == '\0')
            ++at_;
        else
            break;
    }
    const size_t begin = at_;
    if (at_ == text_.size()) {
        token_ = {};
        return;
    }
    const char first = text_[at_++];
    if (first == '"') {
        skip_to("\"", at_);
    } else if (in_word(first)) {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            const bool exponent_sign = (c == '-' || c == '+') && is_digit(first) && (text_[at_ - 1] | 0x20) == 'e' &&
                                       text_.substr(begin, at_ - begin).find('.') != std::string_view::npos;
            if (text_.substr(at_).starts_with("::")) at_ += 2;
            // Inline assembly runs directives together, as in ".reg.b32".
            else if ((in_word(c) && (c != '.' || first != '.')) || exponent_sign)
                ++at_;
            else
                break;
        }
    }
    token_ = text_.substr(begin, at_ - begin);
}

bool Lexer::at_number() const { return !done() && (is_digit(token_[0]) || token_ == "-"); }

std::string_view Lexer::take() {
    if (done()) fail("it ends early");
    const std::string_view token = token_;
    taken_end_ = at_;
    advance();
    return token;
}

bool Lexer::accept(std::string_view token) {
    if (token_ != token) return false;
    take();
    return true;
}

void Lexer::expect(std::string_view token) {
    if (!accept(token)) fail(fmt::format("'{}' is missing before '{}'", token, token_));
}

void Lexer::skip_past(std::string_view token) {
    while (take() != token) {
    }
}

Operand Lexer::literal() {
    const bool negative = accept("-");
    std::string_view token = take();
    const auto read = [&](auto& value, size_t skip, auto format) {
        using absl::from_chars, std::from_chars;  // the browser's C++ library reads only integers
        const char* end = token.data() + token.size();
        const auto result = from_chars(token.data() + skip, end, value, format);
        if (result.ec != std::errc() || result.ptr != end) fail(fmt::format("'{}' is not a number", token));
    };
    Operand number;
    if (has_prefix(token, 'f') || has_prefix(token, 'd')) {
        const bool single = has_prefix(token, 'f');
        number.form = single ? Operand::Form::Float : Operand::Form::Double;
        read(number.bits, 2, 16);
        if (negative) number.bits ^= uint64_t{1} << (single ? 31 : 63);
    } else if (token.find('.') != std::string_view::npos) {
        double value = 0;
        read(value, 0, absl::chars_format::general);
        number.form = Operand::Form::Double;
        number.bits = std::bit_cast<uint64_t>(negative ? -value : value);
    } else {
        if (token.ends_with('U')) token.remove_suffix(1);
        if (has_prefix(token, 'x'))
            read(number.bits, 2, 16);
        else if (has_prefix(token, 'b'))
            read(number.bits, 2, 2);
        else
            read(number.bits, 0, token.starts_with('0') ? 8 : 10);
        if (negative) number.bits = 0 - number.bits;
    }
    return number;
}

uint64_t Lexer::integer() {
    const Operand number = literal();
    if (number.form != Operand::Form::Integer) fail("a whole number is missing");
    return number.bits;
}

void Lexer::fail(std::string_view what) const {
    const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
    throw Unsupported(tr("Warpbook cannot read line {} of the compiler's PTX: {}.", line, what));
}

}  // namespace wb::ptx
