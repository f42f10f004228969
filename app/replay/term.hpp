// A value that one thread computed, with the expression behind it, both in names and in that thread's numbers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace wb::replay {

struct Term;
using TermPointer = std::shared_ptr<const Term>;

struct Definition;
using Definitions = std::vector<std::shared_ptr<const Definition>>;

struct Term {
    // A term times a constant.
    struct Part {
        TermPointer term;
        int64_t factor = 1;
    };

    std::string names, numbers;
    int64_t value = 0;
    int precedence = kAtom;  // of the outermost operator; higher binds tighter
    bool is_number = false;  // nothing more is known of it

    // A pointer is the start of some memory plus the parts, in bytes. A product with a constant has its one part.
    bool is_pointer = false;
    std::vector<Part> parts;
    // For a sum: `start` plus `step`, so that a loop which adds the same again and again stays short.
    TermPointer start;
    Part step;
    Definitions variables;  // that `names` mentions

    static constexpr int kAtom = 10;
};

// What a variable was last given. It goes back only a few assignments, so a long loop builds no long chain.
struct Definition {
    std::string name;
    uint32_t line = 0;
    TermPointer term;
    int depth = 0;  // of the definitions behind it
};

TermPointer number(int64_t value);
TermPointer named(std::string name, int64_t value);
TermPointer pointer(int64_t value);
// `sign` is one of C's binary operators, or the name of a function of two arguments.
TermPointer apply(const std::string& sign, TermPointer a, TermPointer b, int64_t value);
// The variable `name`, once `line` has given it `given`. `before` is what it was until then, or null.
TermPointer variable(const std::string& name, uint32_t line, TermPointer given, const TermPointer& before);
TermPointer with_value(const TermPointer& term, int64_t value);

// The index that a pointer has come to, in cells of `cell_bytes`. Null if it is not known to be a pointer.
TermPointer index_of(const TermPointer& address, uint32_t cell_bytes, int64_t cell);

}  // namespace wb::replay
