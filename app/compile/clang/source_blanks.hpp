// Blanking parts of a source, and judging which parts can stay because they name nothing that is gone.
#pragma once

#include "compile/clang/source_outline.hpp"

namespace wb::compile::outline {

// A copy of the source in which tokens are overwritten, so that every line and column stays.
class Blanks {
public:
    explicit Blanks(const Outline& file) : text(file.source), file_(file) {}

    void blank(Tokens tokens);
    // Blanks them, and writes `first` where they begin and `last` where they end.
    void replace(Tokens tokens, char first, char last = ' ');
    // With a value that converts to nearly any type.
    void replace_with_nothing(Tokens tokens);
    // A parameter with fewer than three characters on its first line is only blanked.
    void replace_with_int(Tokens parameter);
    char& at(const char& in_source) { return text[file_.offset_of({&in_source, 1})]; }

    std::string text;

private:
    const Outline& file_;
};

using Places = std::set<size_t>;  // offsets in the source

// The names that are certain to be declared at some place: the language's, the prelude's simplest, and those of what
// has been kept. Nothing at a `rejected` place is accepted.
class Scope {
public:
    Scope(const Outline& file, const Places& rejected) : file_(file), rejected_(rejected) {}
    Scope nested() const;

    void declare(const Declaration& declaration);
    bool is_type(Token token) const;
    bool is_rejected(Tokens tokens) const;
    // Whether the tokens use only such names, and those that they declare themselves. If so, these are added.
    bool accept(Tokens tokens);
    bool would_accept(Tokens tokens) const { return nested().accept(tokens); }

private:
    bool knows(Token token) const;
    bool check(Tokens tokens, Words& macros_seen, int depth);

    const Outline& file_;
    const Places& rejected_;
    const Scope* outer_ = nullptr;
    Words names_, types_;
};

// Leaves of a host function's body only what leads to the instances of template kernels. `launchers` are those kernels,
// and the functions and macros that use them.
void keep_launches(Tokens body, const Scope& outer, const Words& launchers, Blanks& blanks);

}  // namespace wb::compile::outline
