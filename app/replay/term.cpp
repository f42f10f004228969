#include "replay/term.hpp"

#include <algorithm>
#include <map>

namespace wb::replay {
namespace {

constexpr size_t kLongest = 110, kMaxParts = 8;

int64_t times(int64_t a, int64_t b) {
    return static_cast<int64_t>(static_cast<uint64_t>(a) * static_cast<uint64_t>(b));
}

// Brackets go where C needs them, and round whatever is shifted or masked, as people write them.
Term to_text(const std::string& sign, const Term& a, const Term& b, int64_t value) {
    constexpr int kSum = 5;
    static const std::map<std::string, int> precedences = {{"*", 6},  {"/", 6},  {"%", 6}, {"+", kSum}, {"-", kSum},
                                                           {"<<", 4}, {">>", 4}, {"&", 3}, {"^", 2},    {"|", 1}};
    const auto found = precedences.find(sign);
    Term made{.value = value, .precedence = found == precedences.end() ? Term::kAtom : found->second};
    const auto side = [&](const Term& term, std::string Term::* form, bool right) {
        const bool bare = made.precedence < kSum ? term.precedence == Term::kAtom
                                                 : term.precedence > made.precedence ||
                                                       (term.precedence == made.precedence && (!right || sign == "+"));
        return bare ? term.*form : "(" + term.*form + ")";
    };
    for (const auto form : {&Term::names, &Term::numbers})
        made.*form = found == precedences.end() ? sign + "(" + a.*form + ", " + b.*form + ")"
                                                : side(a, form, false) + " " + sign + " " + side(b, form, true);
    made.variables = a.variables;
    for (const auto& each : b.variables)
        if (std::ranges::count(made.variables, each) == 0) made.variables.push_back(each);
    return made;
}

// A name means the same in both.
bool agree(const Definitions& a, const Definitions& b) {
    return std::ranges::none_of(a, [&](const auto& one) {
        return std::ranges::any_of(b, [&](const auto& other) { return one->name == other->name && one != other; });
    });
}

TermPointer product(const Term::Part& part) {
    if (part.term->is_number) return number(times(part.term->value, part.factor));
    return part.factor == 1 ? part.term
                            : apply("*", part.term, number(part.factor), times(part.term->value, part.factor));
}

TermPointer advance(const Term& from, const TermPointer& by, int64_t sign, int64_t value) {
    Term made = from;
    made.value = value;
    Term::Part part = by->parts.empty() ? Term::Part{by} : by->parts.front();
    if (by->is_number) part = {number(1), by->value};
    part.factor = times(part.factor, sign);
    const auto same = std::ranges::find(made.parts, part.term->numbers + part.term->names,
                                        [](const Term::Part& p) { return p.term->numbers + p.term->names; });
    if (same == made.parts.end())
        made.parts.push_back(part);
    else
        same->factor = static_cast<int64_t>(static_cast<uint64_t>(same->factor) + static_cast<uint64_t>(part.factor));
    return made.parts.size() > kMaxParts ? number(value) : std::make_shared<Term>(std::move(made));
}

}  // namespace

TermPointer number(int64_t value) {
    return std::make_shared<Term>(std::to_string(value), std::to_string(value), value, Term::kAtom, true);
}

TermPointer named(std::string name, int64_t value) {
    return std::make_shared<Term>(std::move(name), std::to_string(value), value);
}

TermPointer pointer(int64_t value) { return std::make_shared<Term>(Term{.value = value, .is_pointer = true}); }

TermPointer variable(const std::string& name, uint32_t line, TermPointer given, const TermPointer& before) {
    constexpr int kDeepest = 8;
    const int64_t value = given->value;
    // After `i += stride` it is its first value and so many strides, rather than its last value and one.
    if (given->start && given->start->names == name && given->step.factor == 1 && before &&
        before->variables.size() == 1 && before->value == given->start->value &&
        agree(before->variables.front()->term->variables, given->step.term->variables))
        given = apply("+", before->variables.front()->term, given->step.term, value);
    Term defined = *given;
    std::erase_if(defined.variables, [&](const auto& each) { return each->name == name || each->depth >= kDeepest; });
    int depth = 0;
    for (const auto& each : defined.variables) depth = std::max(depth, each->depth + 1);
    Term made = *named(name, value);
    made.variables = {std::make_shared<Definition>(name, line, std::make_shared<Term>(std::move(defined)), depth)};
    return std::make_shared<Term>(std::move(made));
}

TermPointer with_value(const TermPointer& term, int64_t value) {
    if (term->value == value) return term;
    if (term->is_number) return number(value);
    Term copy = *term;
    copy.value = value;
    if (copy.precedence == Term::kAtom && copy.numbers == std::to_string(term->value))
        copy.numbers = std::to_string(value);
    return std::make_shared<Term>(std::move(copy));
}

TermPointer apply(const std::string& sign, TermPointer a, TermPointer b, int64_t value) {
    if (b->is_pointer && sign == "+") std::swap(a, b);
    if (a->is_pointer && !b->is_pointer && (sign == "+" || sign == "-"))
        return advance(*a, b, sign == "+" ? 1 : -1, value);
    if (a->is_pointer || b->is_pointer || (a->is_number && b->is_number)) return number(value);
    if (sign == "+" && a->is_number && a->value == 0) return with_value(b, value);
    if (sign == "+" && b->is_number && b->value < 0) return apply("-", a, number(times(b->value, -1)), value);
    while (a->names.size() + b->names.size() > kLongest) {
        TermPointer& longer = a->names.size() > b->names.size() ? a : b;
        longer = number(longer->value);
    }
    Term made;
    const bool repeats = sign == "+" && a->start && a->step.term->names == b->names && a->step.term->value == b->value;
    if (repeats) {
        const Term::Part step{b, a->step.factor + 1};
        made = to_text(sign, *a->start, *product(step), value);
        made.start = a->start;
        made.step = step;
        return std::make_shared<Term>(std::move(made));
    }
    made = to_text(sign, *a, *b, value);
    // What is kept of the operands holds no links of its own, so a long loop builds no long chain.
    const auto alone = [](const Term& term) {
        return std::make_shared<Term>(Term{
            term.names, term.numbers, term.value, term.precedence, term.is_number, false, {}, {}, {}, term.variables});
    };
    if (sign == "+") {
        made.start = alone(*a);
        made.step = {alone(*b), 1};
    } else if (b->is_number && (sign == "*" || sign == "<<")) {
        made.parts = {{alone(*a), sign == "*" ? b->value : static_cast<int64_t>(uint64_t{1} << (b->value & 63))}};
    }
    return std::make_shared<Term>(std::move(made));
}

TermPointer index_of(const TermPointer& address, uint32_t cell_bytes, int64_t cell) {
    if (!address->is_pointer) return nullptr;
    const bool whole_cells =
        std::ranges::all_of(address->parts, [&](const Term::Part& part) { return part.factor % cell_bytes == 0; });
    Term sum = *number(0);
    for (const auto& [term, bytes] : address->parts) {
        const int64_t factor = bytes / (whole_cells ? int64_t{cell_bytes} : 1);
        if (factor == 0) continue;
        const TermPointer part = product({term, factor < 0 ? times(factor, -1) : factor});
        sum = sum.is_number && sum.value == 0 && factor > 0 ? *part : to_text(factor < 0 ? "-" : "+", sum, *part, 0);
    }
    if (!whole_cells) sum = to_text("/", sum, *number(cell_bytes), 0);
    sum.value = cell;
    return std::make_shared<Term>(std::move(sum));
}

}  // namespace wb::replay
