// The parameters and local variables of some threads, by their names in the source, from one replay.
//
// A thread comes to a line when it moves there from another line of the same call, or enters a function there. So the
// line of a `for` counts once for each test of its condition. A loop on one line is one visit, with many turns. Coming
// back from a call does not count, and the lines of one statement count as one.
#pragma once

#include <span>

#include "replay/replay.hpp"

namespace wb::replay {

struct Variable {
    enum class Kind : uint8_t { Signed, Unsigned, Real, Boolean, Pointer, Array, Struct, Unknown };
    static constexpr size_t kMaxElements = 64;

    std::string name;  // of an element: "[2]" or "x"
    std::string type;  // "const float*"
    uint32_t declared_line = 0;
    bool is_parameter = false;
    bool has_value = false;  // the thread has given it one, or has given one to some element
    Kind kind = Kind::Unknown;
    double number = 0;               // of the first four kinds
    uint64_t bits = 0;               // exactly, of a whole number; a signed one is extended to 64 bits
    std::string text;                // "67", "0.5", "true", "65 'A'", "Red", "&a[5]", "{1, 2, ?}"; "?" without a value
    std::vector<Variable> elements;  // the first kMaxElements of an array, or the members of a struct or vector

    bool operator==(const Variable&) const = default;
};

struct ThreadVariables {
    ThreadNumber thread = kNoThread;
    // False if the thread has ended by the position, or never comes to the line so often. At a position it then keeps
    // the variables that it ended with, and otherwise has none.
    bool stopped = false;
    uint32_t line = 0;     // that it is about to run
    uint64_t visits = 0;   // how often it has come to that line, this time included
    uint64_t turn = 1;     // of a loop that lies within the line, in this visit
    size_t position = 0;   // of the timeline, just before the step in which it runs the line
    std::string function;  // that holds the line
    // Those in scope and declared so far: the parameters, and then the locals from the top down.
    std::vector<Variable> variables;
    // The line's assignment with the values that it goes on to use, as in "67 + 2 * 3". Empty if there is none to show.
    std::string calculation;

    const Variable* find(std::string_view name) const;
    bool operator==(const ThreadVariables&) const = default;
};

struct LineVisit {
    uint32_t line = 0;
    uint64_t count = 1, turn = 1;  // the first is 1

    bool operator==(const LineVisit&) const = default;
};

// False if the replays follow optimised code, which has no variables.
bool has_variables(const ReplayInput& input);
// The lines that some thread could come to, rising.
std::vector<uint32_t> lines_with_code(const ReplayInput& input);

// Each gives one result for each of `threads`, in their order.
// After `position` steps of the timeline. Each thread is then just before its own next step.
std::vector<ThreadVariables> variables_at(const ReplayInput& input, std::span<const ThreadNumber> threads,
                                          size_t position, const std::stop_token& cancel = {});
// Each thread just before it makes that visit.
std::vector<ThreadVariables> variables_before(const ReplayInput& input, std::span<const ThreadNumber> threads,
                                              LineVisit visit, const std::stop_token& cancel = {});

}  // namespace wb::replay
