#include "compile/clang/source_blanks.hpp"

#include <re2/re2.h>

#include <algorithm>

namespace wb::compile::outline {
namespace {

bool is_built_in_type(Token token) {
    static const RE2 type(
        "void|bool|auto|signed|unsigned|(u?(char|short|int|long|longlong)|float|double)[1-4]?|dim3|"
        "size_t|u?int(8|16|32|64)_t|(__)?half2?|cuda(Stream|Event|Error)_t");
    return RE2::FullMatch(token, type);
}

bool is_plain_keyword(Token token) {
    static const RE2 keyword(
        "const|constexpr|static|inline|extern|volatile|template|typename|class|struct|union|enum|typedef|using|sizeof|"
        "true|false|nullptr|NULL|public|private|protected|virtual|override|explicit|operator|noexcept|static_cast|"
        "reinterpret_cast|__restrict__|__host__|friend|do|while|if|else|case|break|switch|default|delete|__VA_ARGS__");
    return RE2::FullMatch(token, keyword);
}

// The token that would be the type, if the one at `at` were being declared.
Token type_before(Tokens tokens, size_t at) {
    while (is_among(token_at(tokens, --at), {"*", "&", "...", "const", "__restrict__"})) {
    }
    if (token_at(tokens, at) != ">") return token_at(tokens, at);
    constexpr size_t kLongestArguments = 64;
    for (size_t depth = 1, left = kLongestArguments; depth != 0 && at != 0 && left-- != 0;)
        --at, depth += size_t{tokens[at] == ">"} - size_t{tokens[at] == "<"};
    return token_at(tokens, at - 1);
}

// A launch, or a call of a function that launches. False if it cannot stay.
bool keep_call(Tokens call, const Scope& scope, Blanks& blanks) {
    const size_t launch = find_launch(call);
    const size_t list = launch < call.size() ? find_launch_end(call, launch) + 3 : find_outside_groups(call, 0, "(");
    if (token_at(call, list) != "(" || after_group(call, list) + 1 != call.size() ||
        !scope.would_accept(call.first(std::min(launch, list))))
        return false;
    if (launch < call.size()) {
        const Tokens shape = call.subspan(launch + 3, list - launch - 6);
        const size_t comma = find_outside_groups(shape, 0, ",");
        if (comma == 0 || comma + 1 >= shape.size()) return false;
        blanks.replace(shape.first(comma), '1');
        blanks.replace(shape.subspan(comma + 1), '1');
    }
    for (const Tokens argument : items_in(call.subspan(list + 1, call.size() - list - 3)))
        if (!scope.would_accept(argument)) blanks.replace_with_nothing(argument);
    return true;
}

// A variable whose first value cannot be had still gives a template its type.
bool keep_variable(Tokens statement, Scope& scope, Blanks& blanks) {
    if (scope.accept(statement)) return true;
    const Tokens declarator = statement.first(find_outside_groups(statement, 0, "="));
    const bool points_to_constants = declarator.size() > 2 && declarator[declarator.size() - 2] == "*";
    if (declarator.size() == statement.size() || mentions(declarator, {"auto", "constexpr", "using", "&", "["}) ||
        (mentions(declarator, {"const"}) && !points_to_constants) || !scope.accept(declarator))
        return false;
    blanks.blank(statement.subspan(declarator.size(), statement.size() - declarator.size() - 1));
    return true;
}

bool keep_statement(Tokens statement, Scope& scope, const Words& launchers, Blanks& blanks) {
    if (statement[0] == "return") {
        if (statement.size() > 2) blanks.replace_with_nothing(statement.subspan(1, statement.size() - 2));
        return true;
    }
    if (scope.is_type(statement[0]) || is_among(statement[0], {"const", "constexpr", "static", "typedef", "using"}))
        return keep_variable(statement, scope, blanks);
    return mentions(statement, launchers) && (scope.would_accept(statement) || keep_call(statement, scope, blanks));
}

}  // namespace

void Blanks::blank(Tokens tokens) {
    const auto overwrite = [&](Token token) {
        for (const char& c : token)
            if (c != '\n' && c != '\r') at(c) = ' ';
    };
    std::ranges::for_each(tokens, overwrite);
    for (const Token token : file_.lexed.other_branches)
        if (!tokens.empty() && tokens.front().data() < token.data() && token.data() < tokens.back().data())
            overwrite(token);
}

void Blanks::replace(Tokens tokens, char first, char last) {
    blank(tokens);
    at(tokens.back().back()) = last;
    at(tokens.front().front()) = first;
}

void Blanks::replace_with_nothing(Tokens tokens) {
    replace(tokens, tokens.size() == 1 && tokens[0].size() == 1 ? '0' : '{', '}');
}

void Blanks::replace_with_int(Tokens parameter) {
    constexpr std::string_view kInt = "int";
    blank(parameter);
    const size_t start = file_.offset_of(parameter.front());
    if (text.find_first_of("\r\n,)", start) >= start + kInt.size()) text.replace(start, kInt.size(), kInt);
}

Scope Scope::nested() const {
    Scope inner(file_, rejected_);
    inner.outer_ = this;
    return inner;
}

void Scope::declare(const Declaration& declaration) {
    names_.insert(declaration.names.begin(), declaration.names.end());
    if (declaration.names.empty()) return;
    if (declaration.is_class || declaration.has({"typedef", "using"}))
        types_.insert(declaration.names.begin(), declaration.names.end());
    if (declaration.has({"enum"})) types_.insert(declaration.names.front());
}

bool Scope::is_type(Token token) const {
    if (types_.contains(token)) return true;
    if (outer_ != nullptr) return outer_->is_type(token);
    const auto macro = file_.macros.find(token);
    return is_built_in_type(macro != file_.macros.end() ? token_at(macro->second.body, 0) : token);
}

bool Scope::is_rejected(Tokens tokens) const {
    return std::ranges::any_of(tokens, [&](Token token) { return rejected_.contains(file_.offset_of(token)); });
}

bool Scope::knows(Token token) const {
    if (names_.contains(token)) return true;
    if (outer_ != nullptr) return outer_->knows(token);
    return is_plain_keyword(token) || is_built_in_type(token) || file_.namespaces.contains(token);
}

bool Scope::accept(Tokens tokens) {
    Scope inner = nested();
    Words macros_seen;
    if (is_rejected(tokens) || !inner.check(tokens, macros_seen, 0)) return false;
    names_.merge(inner.names_);
    types_.merge(inner.types_);
    return true;
}

bool Scope::check(Tokens tokens, Words& macros_seen, int depth) {
    constexpr int kDeepestMacro = 16;
    int brackets = 0, declared_within = -1;
    for (size_t at = 0; at < tokens.size(); ++at) {
        const Token token = tokens[at];
        brackets += int{is_among(token, {"(", "[", "{"})} - int{is_among(token, {")", "]", "}"})};
        if (!is_name(token) || is_plain_keyword(token) || is_among(token_at(tokens, at - 1), {".", "->"})) continue;
        if (auto [macro, end] = file_.macros.equal_range(token); macro != end) {
            for (const bool is_new = macros_seen.insert(token).second; is_new && macro != end; ++macro) {
                Scope inner = nested();
                inner.names_ = inner.types_ = macro->second.parameters;
                if (depth == kDeepestMacro || !inner.check(macro->second.body, macros_seen, depth + 1)) return false;
            }
            continue;
        }
        const Token before = type_before(tokens, at), after = token_at(tokens, at + 1);
        const bool names_type = is_among(before, {"typename", "class", "struct", "union", "enum", "using"});
        const bool follows_type = is_type(before) || (before == "," && brackets == declared_within);
        if (after != "::" && !is_built_in_type(token) && (names_type || (follows_type && !is_name(after)))) {
            // In `struct timeval start;` the type is only named.
            if (names_type && (is_name(after) || after == "*") && !knows(token)) return false;
            names_.insert(token);
            if (names_type || tokens[0] == "typedef") types_.insert(token);
            declared_within = brackets;
        } else if (!knows(token)) {
            return false;
        }
    }
    return true;
}

// Loops and branches go, and what they held stays: a launch gives its instance whether it runs or not.
void keep_launches(Tokens body, const Scope& outer, const Words& launchers, Blanks& blanks) {
    Scope scope = outer.nested();
    for (size_t at = 0, end = 0; at < body.size(); at = end) {
        const Token first = body[at];
        if (first == "{") {
            end = after_group(body, at);
            keep_launches(body.subspan(at + 1, end - at - 2), scope, launchers, blanks);
            continue;
        }
        const bool has_condition = is_among(first, {"if", "for", "while", "switch", "catch"});
        const bool is_label = is_among(first, {"case", "default"}) || token_at(body, at + 1) == ":";
        const bool stands_alone = is_among(first, {"else", "do", "try"});
        end = after_group(body, stands_alone ? at
                                             : find_outside_groups(body, at,
                                                                   has_condition ? "("
                                                                   : is_label    ? ":"
                                                                                 : ";"));
        const Tokens part = body.subspan(at, end - at);
        if (has_condition || is_label || stands_alone || part.back() != ";" ||
            !keep_statement(part, scope, launchers, blanks))
            blanks.blank(part);
    }
}

}  // namespace wb::compile::outline
