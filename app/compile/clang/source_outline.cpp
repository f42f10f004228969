#include "compile/clang/source_outline.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

namespace wb::compile::outline {
namespace {

// The place after the > that closes the < at `at`, or just after that < if nothing does.
size_t after_angles(Tokens tokens, size_t at) {
    int depth = 0;
    for (size_t i = at; i < tokens.size() && !is_among(tokens[i], {";", "{"}); i = after_group(tokens, i)) {
        depth += int{tokens[i] == "<"} - int{tokens[i] == ">"};
        if (depth == 0) return i + 1;
    }
    return at + 1;
}

Tokens inside_group(Tokens tokens, size_t at) { return tokens.subspan(at + 1, after_group(tokens, at) - at - 2); }

bool is_attribute(Token token) {
    return token.ends_with("__") ||
           is_among(token, {"alignas", "decltype", "__declspec", "noexcept", "requires", "explicit", "static_assert"});
}

// For `tokens` that start with a namespace or with extern "C" {, the place of the brace. Otherwise 0.
size_t scope_brace(Tokens tokens) {
    if (tokens[0] == "extern") return token_at(tokens, 2) == "{" && tokens[1].ends_with('"') ? 2 : 0;
    size_t at = tokens[0] == "inline" ? 1 : 0;
    if (token_at(tokens, at) != "namespace") return 0;
    while (is_name(token_at(tokens, at)) || token_at(tokens, at) == "::") ++at;
    return token_at(tokens, at) == "{" ? at : 0;
}

// From the colon, try or brace at `at`, the function's body.
Tokens body_from(Tokens tokens, size_t at) {
    const bool has_initialisers = tokens[at] == ":";
    while (at < tokens.size() &&
           (tokens[at] != "{" || (has_initialisers && !is_among(tokens[at - 1], {")", "}", "..."}))))
        at = after_group(tokens, at);
    return tokens.subspan(at, after_group(tokens, at) - at);
}

// A keyword that is misspelt or forgotten must be an error, and not make the function vanish with the host code.
bool looks_like_device_code(const Declaration& function) {
    static const RE2 keyword("(?i)_+(gl|de[vi]).*");
    for (size_t at = 0; at < function.body.size() && function.body[at] != "__device__"; ++at)
        if (is_among(function.body[at], {"threadIdx", "blockIdx"}) && token_at(function.body, at + 1) == ".")
            return true;
    return std::ranges::any_of(function.specifiers, [](Token token) { return RE2::FullMatch(token, keyword); });
}

const Declaration* holder_of(const std::vector<Declaration>& declarations, const char* place) {
    const auto found = std::ranges::partition_point(
        declarations, [&](const Declaration& each) { return each.all.back().data() < place; });
    return found != declarations.end() && found->all.front().data() <= place ? &*found : nullptr;
}

}  // namespace

bool mentions(Tokens tokens, const Words& words) {
    return std::ranges::any_of(tokens, [&](Token token) { return words.contains(token); });
}

bool Declaration::has(std::initializer_list<std::string_view> specifier) const {
    return std::ranges::any_of(specifiers, [&](Token token) { return is_among(token, specifier); });
}

Outline::Outline(std::string_view text) : source(text), lexed(lex(text)) {
    for (size_t at = 0; at < text.size(); ++at)
        if (text[at] == '\n') line_starts_.push_back(at + 1);
    for (const std::vector<Token>& directive : lexed.directives) read_directive(directive);
    const Tokens code = lexed.code;
    const size_t balanced = balanced_length(code);
    read_declarations(code.first(balanced), declarations);
    if (balanced < code.size()) declarations.push_back({.all = code.subspan(balanced), .is_unbalanced = true});
    kernel_words_ = with_users({"__global__"}, false);
    device_words_ =
        with_users({"__global__", "__device__", "__constant__", "__shared__", "__managed__", kInstanceVariable}, false);
}

void Outline::read_directive(Tokens directive) {
    if (directive.size() < 3) return;
    if (directive[1] == "include") {
        std::string header;
        for (const Token token : directive.subspan(2)) header += token;
        if (header.size() > 2 && !is_name(directive[2]))
            includes.push_back({header.substr(1, header.size() - 2), directive});
    } else if (directive[1] == "define") {
        const bool takes_arguments =
            token_at(directive, 3) == "(" && directive[3].data() == directive[2].data() + directive[2].size();
        const size_t body = takes_arguments ? after_group(directive, 3) : 3;
        const Tokens parameters = directive.subspan(3, body - 3);
        macros.emplace(directive[2], Macro{{parameters.begin(), parameters.end()}, directive.subspan(body)});
    }
}

void Outline::read_declarations(Tokens tokens, std::vector<Declaration>& found) {
    while (!tokens.empty()) {
        size_t length = 0;
        if (is_among(tokens[0], {"public", "protected", "private"}) && token_at(tokens, 1) == ":") {
            length = 2;
        } else if (const size_t brace = scope_brace(tokens); brace != 0) {
            namespaces.insert(tokens[brace - 1]);
            read_declarations(inside_group(tokens, brace), found);
            length = after_group(tokens, brace);
        } else if (length = macro_call_length(tokens); length != 0) {
            found.push_back({.all = tokens.first(length), .is_macro_call = true});
        } else {
            length = found.emplace_back(read_declaration(tokens)).all.size();
            if (tokens[0] == "namespace" && length == 5 &&
                (tokens[3] == "cooperative_groups" || namespaces.contains(tokens[3])))
                namespaces.insert(tokens[1]);
        }
        tokens = tokens.subspan(length);
    }
}

// A macro that stands for whole declarations needs no semicolon after it.
size_t Outline::macro_call_length(Tokens tokens) const {
    const auto found = macros.find(tokens[0]);
    if (found == macros.end()) return 0;
    const auto& [parameters, body] = found->second;
    const size_t length = parameters.empty() ? 1 : after_group(tokens, 1);
    if (token_at(tokens, length) == ";") return length + 1;
    const bool ends_in_call =
        !body.empty() && body.back() == ")" && (macros.contains(body[0]) || parameters.contains(body[0]));
    return ends_in_call || (!body.empty() && is_among(body.back(), {"}", ";"})) ? length : 0;
}

Declaration Outline::read_declaration(Tokens tokens) {
    Declaration found;
    Token name, class_key;  // the latest name, which is declared if the right token follows
    bool initialises = false, lists_bases = false;
    size_t at = 0, next = 0;
    for (; at < tokens.size(); at = next) {
        const Token token = tokens[at], previous = token_at(tokens, at - 1);
        next = after_group(tokens, at);
        if (token == "," && !lists_bases) initialises = false;
        if (initialises && token != ";") continue;
        if (token == "(" && is_attribute(previous)) continue;

        if (token == "operator") {
            name = token;
            next = find_outside_groups(tokens, token_at(tokens, next) == "(" ? next + 2 : next, "(");
        } else if (token == "<") {
            next = after_angles(tokens, at);
        } else if (is_among(token, {"struct", "class", "union", "enum"})) {
            if (class_key.empty()) class_key = token;
        } else if (is_name(token) && !is_attribute(token) && !is_among(token, {"final", "try"})) {
            if (lists_bases || !found.parameters.empty()) continue;
            name = token;
            found.is_qualified = previous == "::" || (previous == "~" && token_at(tokens, at - 2) == "::");
        } else if (token == "(" && token_at(tokens, next) == "(" && is_among(tokens[at + 1], {"*", "&"})) {
            name = tokens[at + 2];  // a pointer to a function
        } else if (is_among(token, {"=", ",", ";", "[", "(", "{", ":"}) && token_at(tokens, at + 1) != "[") {
            if (found.specifiers.empty()) found.specifiers = tokens.first(at);
            if (!name.empty()) found.names.push_back(std::exchange(name, {}));
        }

        if (token == ";") break;
        if (token == "=") initialises = true;
        if (token == "(" && found.parameters.empty()) found.parameters = tokens.subspan(at, next - at);
        if (!is_among(token, {"{", ":", "try"})) continue;
        if (!found.parameters.empty()) {
            found.body = body_from(tokens, at);
            next = static_cast<size_t>(found.body.data() - tokens.data()) + found.body.size();
            while (token_at(tokens, next) == "catch") next = after_group(tokens, after_group(tokens, next + 1));
            found.definition = tokens.subspan(at, next - at);
            break;
        }
        lists_bases = token == ":";
        if (token != "{" || class_key.empty()) continue;
        const Tokens body = inside_group(tokens, at);
        found.is_class = std::exchange(class_key, {}) != "enum";
        if (found.is_class)
            read_declarations(body, found.members);
        else
            for (size_t i = 0; i < body.size(); i = find_outside_groups(body, i, ",") + 1)
                found.names.push_back(body[i]);
    }
    found.all = tokens.first(next);
    return found;
}

bool Outline::is_device(const Declaration& declaration) const {
    // A brace too many may have ended the kernel before it early.
    const Tokens all = declaration.all;
    if (declaration.is_unbalanced && std::ranges::count(all, "}") >= std::ranges::count(all, "{")) return true;
    return mentions(declaration.head(), device_words_) || looks_like_device_code(declaration);
}

bool Outline::is_kernel(const Declaration& declaration) const { return mentions(declaration.head(), kernel_words_); }

bool Outline::has_host_side() const {
    return find_launch(lexed.code) < lexed.code.size() ||
           std::ranges::any_of(declarations, [](const Declaration& each) { return mentions(each.names, {"main"}); });
}

size_t Outline::offset_at(size_t line, size_t column) const {
    return line - 1 < line_starts_.size() ? std::min(line_starts_[line - 1] + column - 1, source.size())
                                          : source.size();
}

size_t Outline::line_of(Token token) const {
    return static_cast<size_t>(std::ranges::upper_bound(line_starts_, offset_of(token)) - line_starts_.begin());
}

const Declaration* Outline::declaration_at(size_t line, size_t column) const {
    const char* place = source.data() + offset_at(line, column);
    const Declaration* found = holder_of(declarations, place);
    while (found != nullptr && found->is_class) found = holder_of(found->members, place);
    return found;
}

bool Outline::is_device_at(size_t line, size_t column) const {
    const Declaration* found = declaration_at(line, column);
    return found != nullptr && is_device(*found);
}

Words Outline::with_expansions(Tokens tokens) const {
    Words words;
    for (std::vector<Token> pending(tokens.begin(), tokens.end()); !pending.empty();) {
        const Token word = pending.back();
        pending.pop_back();
        if (!words.insert(word).second) continue;
        for (auto [macro, end] = macros.equal_range(word); macro != end; ++macro)
            pending.insert(pending.end(), macro->second.body.begin(), macro->second.body.end());
    }
    return words;
}

Words Outline::with_users(Words words, bool through_functions) const {
    std::multimap<Token, Token> users;
    for (const auto& [name, macro] : macros)
        for (const Token token : macro.body) users.emplace(token, name);
    for (const Declaration& each : declarations)
        if (through_functions && !each.names.empty() && !is_device(each))
            for (const Token token : each.definition) users.emplace(token, each.names.front());
    for (std::vector<Token> pending(words.begin(), words.end()); !pending.empty();) {
        auto [user, end] = users.equal_range(pending.back());
        for (pending.pop_back(); user != end; ++user)
            if (words.insert(user->second).second) pending.push_back(user->second);
    }
    return words;
}

}  // namespace wb::compile::outline
