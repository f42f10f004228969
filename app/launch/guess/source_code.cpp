#include "launch/guess/source_code.hpp"

#include <algorithm>
#include <cctype>

namespace wb::launch::guess {
namespace {

constexpr size_t kMaxExpandedTokens = 400'000, kMaxExpansions = 20'000, kMaxMacroDepth = 32;

bool touches(Token left, Token right) { return left.data() + left.size() == right.data(); }

std::vector<Token> with_whole_operators(Tokens tokens) {
    std::vector<Token> joined;
    for (const Token token : tokens) {
        const bool follows = !joined.empty() && touches(joined.back(), token);
        const Token both = follows ? Token(joined.back().data(), joined.back().size() + token.size()) : Token{};
        if (is_among(both, {"<<", ">>", "<<<", ">>>", "&&", "||", "++", "--",
                            "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="}))
            joined.back() = both;
        else
            joined.push_back(token);
    }
    return joined;
}

}  // namespace

bool is_number(Token token) {
    const size_t first = token.starts_with('.') ? 1 : 0;
    return token.size() > first && std::isdigit(static_cast<unsigned char>(token[first])) != 0;
}

Tokens inside(Tokens tokens, size_t at) {
    const size_t end = after_group(tokens, at);
    return end >= at + 2 ? tokens.subspan(at + 1, end - at - 2) : Tokens{};
}

std::vector<Tokens> split_at_commas(Tokens list) {
    std::vector<Tokens> items;
    for (size_t at = 0, end = 0; at < list.size(); at = end + 1) {
        end = find_outside_groups(list, at, ",");
        items.push_back(list.subspan(at, end - at));
    }
    return items;
}

SourceCode::SourceCode(std::string_view text) : text_(text) {
    const compile::outline::Lexed lexed = compile::outline::lex(text);
    for (const std::vector<Token>& directive : lexed.directives) define(with_whole_operators(directive));
    std::set<Token> open;
    const Tokens code = Tokens(lexed.code).first(compile::outline::balanced_length(lexed.code));
    expand(with_whole_operators(code), tokens_, open);
    find_functions();
}

// Of two definitions the first stands, as under #ifndef.
void SourceCode::define(Tokens directive) {
    if (token_at(directive, 1) != "define" || directive.size() < 3) return;
    const Token name = directive[2];
    if (macros_.contains(name) || numbers.contains(name)) return;
    Macro macro{.takes_arguments = token_at(directive, 3) == "(" && touches(name, directive[3])};
    const Tokens body = directive.subspan(macro.takes_arguments ? after_group(directive, 3) : 3);
    macro.body.assign(body.begin(), body.end());
    if (macro.takes_arguments)
        for (const Tokens parameter : split_at_commas(inside(directive, 3)))
            macro.parameters.push_back(token_at(parameter, 0) == "..." ? "__VA_ARGS__" : token_at(parameter, 0));
    if (!macro.takes_arguments && std::ranges::any_of(body, is_number) && std::ranges::none_of(body, is_name) &&
        std::ranges::count(body, ",") == 0)
        numbers[name] = std::move(macro.body);
    else
        macros_[name] = std::move(macro);
}

void SourceCode::expand(Tokens tokens, std::vector<Token>& out, std::set<Token>& open) {
    for (size_t at = 0; at < tokens.size() && out.size() < kMaxExpandedTokens; ++at) {
        const auto found = macros_.find(tokens[at]);
        if (found == macros_.end() || open.contains(tokens[at]) || open.size() > kMaxMacroDepth ||
            (found->second.takes_arguments && token_at(tokens, at + 1) != "(") || ++expansions_ > kMaxExpansions) {
            out.push_back(tokens[at]);
            continue;
        }
        const auto& [name, macro] = *found;
        const Tokens list = macro.takes_arguments ? inside(tokens, at + 1) : Tokens{};
        const std::vector<Tokens> arguments = split_at_commas(list);
        std::vector<Token> replaced;
        for (const Token token : macro.body) {
            const auto place =
                static_cast<size_t>(std::ranges::find(macro.parameters, token) - macro.parameters.begin());
            if (place == macro.parameters.size())
                replaced.push_back(token);
            else if (place < arguments.size())
                expand(token == "__VA_ARGS__" ? list.subspan(static_cast<size_t>(arguments[place].data() - list.data()))
                                              : arguments[place],
                       replaced, open);
        }
        open.insert(name);
        expand(replaced, out, open);
        open.erase(name);
        if (macro.takes_arguments) at = after_group(tokens, at + 1) - 1;
    }
}

void SourceCode::find_functions() {
    const Tokens all = tokens_;
    for (size_t start = 0, at = 0; at < all.size();) {
        const Tokens head = all.subspan(start, at - start);
        const bool opens_scope =
            all[at] == "{" && (token_at(head, 0) == "namespace" || (token_at(head, 0) == "extern" && head.size() == 2));
        if (opens_scope || is_among(all[at], {";", "}"})) {
            if (all[at] == ";") globals.push_back(head);
            start = ++at;
        } else if (all[at] == "(" && is_name(token_at(all, at - 1)) && token_at(all, after_group(all, at)) == "{") {
            functions.push_back({all[at - 1], inside(all, at), inside(all, after_group(all, at))});
            start = at = after_group(all, after_group(all, at));
        } else {
            at = after_group(all, at);
        }
    }
}

const SourceCode::Function* SourceCode::function(Token name) const {
    const auto found = std::ranges::find(functions, name, &Function::name);
    return found == functions.end() ? nullptr : &*found;
}

std::vector<Token> SourceCode::reach_of(Token name) const {
    std::vector<Token> reach{name};
    std::map<Token, Tokens> unseen;
    for (const Function& each : functions) unseen.emplace(each.name, each.body);
    for (size_t at = 0; at < reach.size(); ++at)
        if (const auto called = unseen.extract(reach[at]))
            reach.insert(reach.end(), called.mapped().begin(), called.mapped().end());
    return reach;
}

uint32_t SourceCode::line_of(Token token) const {
    const std::string_view before = text_.substr(0, static_cast<size_t>(token.data() - text_.data()));
    return 1 + static_cast<uint32_t>(std::ranges::count(before, '\n'));
}

}  // namespace wb::launch::guess
