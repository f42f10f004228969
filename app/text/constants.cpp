#include "text/constants.hpp"

#include <re2/re2.h>

#include <cmath>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb {
namespace {

constexpr double kUnknown = NAN;
constexpr int kMaxLookups = 200;

}  // namespace

double Constants::value(std::string_view expression) {
    const double result = depth_++ < kMaxLookups ? binary(expression, 0) : kUnknown;
    return trimmed(expression).empty() ? result : kUnknown;
}

std::array<double, 3> Constants::extent(std::string_view expression) {
    static const RE2 literal(R"(^\s*dim3\s*[({])");
    std::string_view rest = expression;
    const bool is_list =
        RE2::Consume(&rest, literal) ||
        last(R"(\bdim3\b[^;]*?\b)" + RE2::QuoteMeta(expression) + R"(\s*(?:=\s*(?:dim3\s*)?)?[({]())", rest);
    if (!is_list) return {value(expression), 1, 1};
    std::vector<std::string> items = items_of(rest);
    items.resize(3, "1");
    return {value(items[0]), value(items[1]), value(items[2])};
}

// Sets `rest` to the source from the group of the last match on.
bool Constants::last(const std::string& pattern, std::string_view& rest) const {
    const RE2 regex(pattern, RE2::Latin1);
    bool found = false;
    for (std::string_view text = before_, group; RE2::FindAndConsume(&text, regex, &group); found = true)
        rest = {group.begin(), before_.end()};
    return found;
}

double Constants::named(const std::string& name) {
    std::string_view rest;
    if (last(R"(#\s*define\s+)" + name + R"([ \t]+())", rest)) return value(rest.substr(0, rest.find('\n')));
    if (!last(R"(\b(?:int|unsigned|size_t|long|auto)\b[^;(){}]*?\b)" + name + R"(\s*=())", rest)) return kUnknown;
    if (RE2::PartialMatch(
            rest, RE2(R"(&\s*)" + name + R"(\b|\b)" + name + R"(\s*(?:[-+*/]?=[^=]|\+\+|--|<<=|>>=))", RE2::Latin1)))
        return kUnknown;
    return value(rest.substr(0, rest.find_first_of(",;")));
}

double Constants::primary(std::string_view& text) {
    static const RE2 number(R"(\s*(\d{1,15})[uUlL]*\b)"), name(R"(\s*([A-Za-z_]\w*))"), open(R"(\s*\()"),
        close(R"(\s*\))");
    static const RE2 size(R"(\s*sizeof\s*\(\s*(?:unsigned\s+)?(char|int|float|double)\s*\))");
    std::string word;
    if (RE2::Consume(&text, size, &word)) return word == "char" ? 1 : word == "double" ? 8 : 4;
    if (RE2::Consume(&text, number, &word)) return std::stod(word);
    if (RE2::Consume(&text, name, &word)) return named(word);
    if (!RE2::Consume(&text, open) || depth_++ > kMaxLookups) return kUnknown;
    const double inner = binary(text, 0);
    return RE2::Consume(&text, close) ? inner : kUnknown;
}

double Constants::binary(std::string_view& text, size_t level) {
    static const std::array<RE2, 3> operators = {R"(\s*(<<))", R"(\s*([-+]))", R"(\s*([*/]))"};
    if (level == operators.size()) return primary(text);
    double left = binary(text, level + 1);
    for (std::string sign; RE2::Consume(&text, operators[level], &sign);) {
        const double right = binary(text, level + 1);
        left = sign == "<<"  ? left * std::exp2(right)
               : sign == "+" ? left + right
               : sign == "-" ? left - right
               : sign == "*" ? left * right
                             : std::trunc(left / right);
    }
    return left;
}

}  // namespace wb
