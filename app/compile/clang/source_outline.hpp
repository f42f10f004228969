// The declarations of a file, and which side each belongs to, found from its tokens alone. This is a guess that is
// right for ordinary programs; clang judges whatever is made of it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "compile/clang/source_tokens.hpp"

namespace wb::compile::outline {

using Words = std::set<Token>;

// Added to a source to ask for one instance of a template kernel, so its declaration counts as device code.
inline constexpr Token kInstanceVariable = "warpbook_instance";

struct Declaration {
    Tokens all;
    Tokens specifiers;                 // what comes before the first parameter list, initialiser or body
    Tokens parameters;                 // with their parentheses; an object's arguments look the same
    Tokens definition;                 // a function's body, with any member initialisers and handlers
    Tokens body;                       // with its braces
    std::vector<Token> names;          // that it declares
    std::vector<Declaration> members;  // of a class
    bool is_class = false;
    bool is_qualified = false;  // its name follows ::
    bool is_macro_call = false;
    bool is_unbalanced = false;  // the rest of the file, from where its brackets go wrong

    // All but a function's definition.
    Tokens head() const { return all.first(all.size() - definition.size()); }
    bool has(std::initializer_list<std::string_view> specifier) const;
};

struct Macro {
    Words parameters;
    Tokens body;
};

struct Include {
    std::string header;
    Tokens directive;

    bool is_quoted() const { return directive[2].starts_with('"'); }
};

// It holds views into the source, which must outlive it.
class Outline {
public:
    explicit Outline(std::string_view text);
    Outline(const Outline&) = delete;

    // Whether it has a keyword of device code, also through a macro, or looks as if it was meant to. A host function's
    // lambdas do not count.
    bool is_device(const Declaration& declaration) const;
    bool is_kernel(const Declaration& declaration) const;
    bool has_host_side() const;  // main, or a launch
    // Lines and columns count from 1.
    size_t offset_at(size_t line, size_t column) const;
    size_t offset_of(Token token) const { return static_cast<size_t>(token.data() - source.data()); }
    size_t line_of(Token token) const;
    // The innermost one, so a member and not its class. Null between declarations.
    const Declaration* declaration_at(size_t line, size_t column) const;
    bool is_device_at(size_t line, size_t column) const;

    // The tokens, and those of every macro that they lead to.
    Words with_expansions(Tokens tokens) const;
    // The words and every macro, or also every host function, that leads to one of them.
    Words with_users(Words words, bool through_functions) const;

    const std::string_view source;
    const Lexed lexed;
    std::vector<Include> includes;
    std::multimap<Token, Macro> macros;
    std::vector<Declaration> declarations;  // also those in namespaces
    Words namespaces;                       // the file's own, and its other names for those and for cooperative_groups

private:
    void read_directive(Tokens directive);
    void read_declarations(Tokens tokens, std::vector<Declaration>& found);
    Declaration read_declaration(Tokens tokens);
    size_t macro_call_length(Tokens tokens) const;

    std::vector<size_t> line_starts_{0};
    Words device_words_, kernel_words_;
};

bool mentions(Tokens tokens, const Words& words);

}  // namespace wb::compile::outline
