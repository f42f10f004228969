// The values of expressions in host code.
#include <algorithm>
#include <cstdlib>

#include "launch/guess/host_reader.hpp"

namespace wb::launch::guess {
namespace {

constexpr int kUnaryLevel = 10;

int level_of(Token sign) {
    if (is_among(sign, {"*", "/", "%"})) return 9;
    if (is_among(sign, {"+", "-"})) return 8;
    if (is_among(sign, {"<<", ">>"})) return 7;
    if (is_among(sign, {"<", ">", "<=", ">="})) return 6;
    if (is_among(sign, {"==", "!="})) return 5;
    return sign == "&" ? 4 : sign == "^" ? 3 : sign == "|" ? 2 : sign == "&&" ? 1 : sign == "||" ? 0 : -1;
}

double compute(Token sign, double a, double b, bool real) {
    if ((sign == "&&" && (a == 0 || b == 0)) || (sign == "||" && (std::abs(a) > 0 || std::abs(b) > 0)))
        return sign == "||" ? 1 : 0;
    if (!std::isfinite(a) || !std::isfinite(b)) return kNotKnown;
    if (sign == "+") return a + b;
    if (sign == "-") return a - b;
    if (sign == "*") return a * b;
    if (sign == "/") return real ? a / b : std::trunc(a / b);
    if (sign == "%") return std::fmod(a, b);
    if (sign == "<<" || sign == ">>") return std::floor(a * std::exp2(sign == "<<" ? b : -b));
    if (is_among(sign, {"&", "|", "^"})) {
        if (std::max(std::abs(a), std::abs(b)) > 0x1p53) return kNotKnown;
        const auto left = static_cast<int64_t>(a), right = static_cast<int64_t>(b);
        return static_cast<double>(sign == "&" ? left & right : sign == "|" ? left | right : left ^ right);
    }
    const bool holds = sign == "&&" || (sign == "!=" && a != b) || (a < b && sign.starts_with('<')) ||
                       (a > b && sign.starts_with('>')) || (a == b && is_among(sign, {"==", "<=", ">="}));
    return holds ? 1 : 0;
}

HostValue combine(Token sign, const HostValue& a, const HostValue& b) {
    const bool real = a.real || b.real;
    HostValue result{.x = compute(sign, a.x, b.x, real), .real = real && level_of(sign) >= 8, .roots = a.roots};
    result.roots.insert(b.roots.begin(), b.roots.end());
    return result;
}

HostValue literal(Token token) {
    std::string digits(token);
    std::erase(digits, '\'');
    const bool real = !digits.starts_with("0x") && digits.find_first_of(".eE") != std::string::npos;
    // The lexer ends a number at an exponent's sign.
    if (real && (digits.ends_with('e') || digits.ends_with('E'))) return {};
    if (!real) return {static_cast<double>(std::strtoull(digits.c_str(), nullptr, 0))};
    return {.x = std::strtod(digits.c_str(), nullptr), .real = true};
}

bool is_type_word(Token token) {
    return is_among(token, {"int", "unsigned", "long", "short", "char", "float", "double", "void", "const", "uint"}) ||
           token.ends_with("_t");
}

// The variable that a call is given the address of, through any casts.
std::string path_in(Tokens argument) {
    const auto sign = std::ranges::find(argument, "&");
    std::string path;
    for (auto at = sign == argument.end() ? argument.begin() : sign + 1; at != argument.end() && *at != ")"; ++at)
        path += *at == "->" ? "." : *at;
    return path;
}

}  // namespace

size_t after_angles(Tokens tokens, size_t at) {
    int depth = 0;
    for (size_t end = at; end < tokens.size() && tokens[end] != ";"; end = after_group(tokens, end)) {
        depth += tokens[end] == "<"                   ? 1
                 : is_among(tokens[end], {">", ">>"}) ? -static_cast<int>(tokens[end].size())
                                                      : 0;
        if (depth <= 0) return end == at ? at : end + 1;
    }
    return at;
}

HostValue converted(HostValue value, Tokens type) {
    const auto has = [&](Token word) { return std::ranges::count(type, word) != 0; };
    if (has("auto") || has("*")) return value;
    value.real = has("float") || has("double");
    if (!value.real) value.x = std::trunc(value.x);
    return value;
}

double HostReader::size_of_type(Tokens type) const {
    static const Numbers sizes = {{"char", 1},   {"bool", 1},    {"uint8_t", 1},  {"int8_t", 1},   {"uchar", 1},
                                  {"short", 2},  {"int16_t", 2}, {"uint16_t", 2}, {"half", 2},     {"__half", 2},
                                  {"float", 4},  {"int32_t", 4}, {"uint32_t", 4}, {"uint", 4},     {"long", 8},
                                  {"double", 8}, {"size_t", 8},  {"int64_t", 8},  {"uint64_t", 8}, {"*", 8}};
    if (type.empty()) return kNotKnown;
    for (size_t at = type.size(); at-- > 0;)
        for (const Numbers* table : {&type_sizes_, &sizes})
            if (const auto found = table->find(type[at]); found != table->end()) return found->second;
    return is_among(type.back(), {"int", "unsigned"}) ? 4 : kNotKnown;
}

HostValue HostReader::size_of(Tokens operand) {
    const bool of_element = token_at(operand, 0) == "*" || token_at(operand, 1) == "[";
    const auto found = variables_.find(token_at(operand, token_at(operand, 0) == "*" ? 1 : 0));
    if (found == variables_.end()) return {size_of_type(operand)};
    if (of_element) return {found->second.element};
    return {.x = found->second.bytes, .roots = found->second.roots};
}

HostValue HostReader::variable(const std::string& path) {
    if (const auto found = variables_.find(path); found != variables_.end()) return found->second;
    if (const auto macro = code_.numbers.find(path); macro != code_.numbers.end())
        return as_root(macro->first, value_of(macro->second));
    if (path == "true" || path == "false") return {path == "true" ? 1.0 : 0.0};
    const auto whole = path.size() > 2 ? variables_.find(path.substr(0, path.size() - 2)) : variables_.end();
    if (whole == variables_.end()) return {};
    const HostValue& extent = whole->second;
    return {.x = path.ends_with(".x")   ? extent.x
                 : path.ends_with(".y") ? extent.y
                 : path.ends_with(".z") ? extent.z
                                        : kNotKnown,
            .roots = extent.roots};
}

void HostReader::assign(Tokens target, Token sign, HostValue value) {
    const std::string path = path_in(target);
    if (sign != "=") value = combine(sign.substr(0, sign.size() - 1), variable(path), value);
    const auto whole = path.size() > 2 ? variables_.find(path.substr(0, path.size() - 2)) : variables_.end();
    if (whole != variables_.end() && (path.ends_with(".x") || path.ends_with(".y") || path.ends_with(".z"))) {
        (path.back() == 'x'   ? whole->second.x
         : path.back() == 'y' ? whole->second.y
                              : whole->second.z) = std::trunc(value.x);
        whole->second.roots.insert(value.roots.begin(), value.roots.end());
        return;
    }
    if (const auto old = variables_.find(path); old != variables_.end()) {
        value.bytes = old->second.bytes;
        value.element = old->second.element;
        if (value.real = old->second.real; !value.real) value.x = std::trunc(value.x);
    }
    variables_[path] = target.size() == 1 ? as_root(target[0], std::move(value)) : std::move(value);
}

HostValue HostReader::call(Token name, Tokens list) {
    const std::vector<Tokens> items = split_at_commas(list);
    std::vector<HostValue> values;
    values.reserve(items.size());
    for (const Tokens item : items) values.push_back(value_of(item));
    if (const SourceCode::Function* function = code_.function(name)) return call(*function, values);
    HostValue result;
    for (const HostValue& value : values) result.roots.insert(value.roots.begin(), value.roots.end());
    const auto number = [&](size_t i) { return i < values.size() ? values[i].x : 1; };
    if (name == "dim3")
        return {std::trunc(number(0)),
                std::trunc(number(1)),
                std::trunc(number(2)),
                false,
                kNotKnown,
                kNotKnown,
                kNotKnown,
                kNotKnown,
                result.roots};
    if (is_among(name, {"cudaMalloc", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc", "cudaMallocAsync"}) &&
        values.size() >= 2) {
        HostValue& pointer = variables_[path_in(items[0])];
        pointer.allocated = values[1].x;
        pointer.roots = values[1].roots;
        return {0};
    }
    if (values.size() == 1 && is_type_word(name)) return converted(values[0], {&name, 1});
    if (values.size() == 2 && is_among(name, {"min", "max"}) && values[0].known() && values[1].known())
        result.x = name == "min" ? std::min(number(0), number(1)) : std::max(number(0), number(1));
    if (is_among(name, {"ceil", "ceilf", "floor", "floorf", "sqrt", "sqrtf", "pow"})) {
        result.real = true;
        result.x = name[0] == 'c'   ? std::ceil(number(0))
                   : name[0] == 'f' ? std::floor(number(0))
                   : name[0] == 's' ? std::sqrt(number(0))
                                    : std::pow(number(0), number(1));
    }
    if (name == "raw_pointer_cast" && values.size() == 1) return values[0];
    // A function such as scanf may change what it has the address of.
    for (const Tokens item : items)
        if (item.size() == 2 && item[0] == "&" && !name.starts_with("cudaMemcpy")) assign(item.subspan(1), "=", {});
    if (name.starts_with("cuda")) return {0};  // cudaSuccess
    return std::isfinite(result.x) || result.real ? result : HostValue{};
}

HostValue HostReader::named(Tokens& rest) {
    while (token_at(rest, 1) == "::" && rest.size() > 2) rest = rest.subspan(2);
    const Token name = rest[0];
    rest = rest.subspan(1);
    if (name == "sizeof") {
        const Tokens operand = token_at(rest, 0) == "("
                                   ? inside(rest, 0)
                                   : rest.first(std::min<size_t>(rest.size(), token_at(rest, 0) == "*" ? 2 : 1));
        rest = rest.subspan(token_at(rest, 0) == "(" ? after_group(rest, 0) : operand.size());
        return size_of(operand);
    }
    Tokens type;
    if (token_at(rest, 0) == "<" &&
        (name.ends_with("_cast") || is_among(name, {"min", "max"}) || code_.function(name) != nullptr)) {
        type = rest.first(after_angles(rest, 0));
        rest = rest.subspan(type.size());
    }
    if (token_at(rest, 0) == "(" || (name == "dim3" && token_at(rest, 0) == "{")) {
        const Tokens list = inside(rest, 0);
        rest = rest.subspan(after_group(rest, 0));
        return name.ends_with("_cast") && !type.empty() ? converted(value_of(list), type) : call(name, list);
    }
    if (name == "cudaSuccess") return {0};
    std::string path(name);
    for (; is_among(token_at(rest, 0), {".", "->"}) && rest.size() > 1; rest = rest.subspan(2)) {
        if (token_at(rest, 2) != "(") {
            path.append(".").append(rest[1]);
            continue;
        }
        const HostValue object = variable(path);
        const Token method = rest[1];
        rest = rest.subspan(after_group(rest, 2));
        if (method == "size") return {.x = object.count, .roots = object.roots};
        return method == "data" ? object : HostValue{};
    }
    return variable(path);
}

HostValue HostReader::unary(Tokens& rest) {
    if (rest.empty() || ++steps_ > kMaxSteps || depth_ > kMaxDepth) return rest = {}, HostValue{};
    const Token first = rest[0];
    const Tokens group = first == "(" || first == "{" ? inside(rest, 0) : Tokens{};
    const bool is_cast = first == "(" && !group.empty() &&
                         (group.back() == "*" || (is_type_word(group.back()) && is_name(group.front())));
    if (is_cast || is_among(first, {"-", "+", "!", "~", "&", "*"})) {
        rest = rest.subspan(after_group(rest, 0));
        ++depth_;
        const HostValue operand = unary(rest);
        --depth_;
        if (is_cast) return converted(operand, group);
        if (first == "~") return combine("-", {-1}, operand);
        return first == "&" || first == "*" ? HostValue{} : combine(first == "!" ? "==" : first, {0}, operand);
    }
    HostValue value;
    if (is_name(first)) {
        value = named(rest);
    } else {
        rest = rest.subspan(after_group(rest, 0));
        value = first == "(" ? value_of(group) : is_number(first) ? literal(first) : HostValue{};
    }
    for (; is_among(token_at(rest, 0), {"[", "(", ".", "->"}); value = {})
        rest = rest.subspan(std::min(rest.size(), is_among(rest[0], {"[", "("}) ? after_group(rest, 0) : 2));
    return value;
}

HostValue HostReader::binary(Tokens& rest, int level) {
    if (level == kUnaryLevel) return unary(rest);
    HostValue left = binary(rest, level + 1);
    while (level_of(token_at(rest, 0)) == level) {
        const Token sign = rest[0];
        rest = rest.subspan(1);
        left = combine(sign, left, binary(rest, level + 1));
    }
    return left;
}

HostValue HostReader::value_of(Tokens expression) {
    if (depth_ > kMaxDepth) return {};
    ++depth_;
    HostValue value;
    size_t sign = 0;
    const auto assigns = [](Token token) {
        return token.ends_with('=') && !is_among(token, {"==", "!=", "<=", ">="}) && !token.starts_with('"');
    };
    while (sign < expression.size() && !assigns(expression[sign]) && expression[sign] != "?")
        sign = after_group(expression, sign);
    if (sign == expression.size()) {
        value = binary(expression, 0);
        if (!expression.empty()) value = {};
    } else if (expression[sign] != "?") {
        assign(expression.first(sign), expression[sign], value = value_of(expression.subspan(sign + 1)));
    } else if (const size_t colon = find_outside_groups(expression, sign, ":"); colon < expression.size()) {
        if (const HostValue condition = value_of(expression.first(sign)); condition.known())
            value = value_of(condition.x != 0 ? expression.subspan(sign + 1, colon - sign - 1)
                                              : expression.subspan(colon + 1));
    }
    --depth_;
    return value;
}

}  // namespace wb::launch::guess
