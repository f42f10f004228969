// Follows host code as far as a kernel's first launch, without running it, to learn the numbers of that launch. What
// it cannot work out is unknown, and so is all that is computed from it. A loop is followed for its first turn.
#pragma once

#include <array>
#include <cmath>
#include <optional>

#include "launch/guess/source_code.hpp"

namespace wb::launch::guess {

inline constexpr double kNotKnown = NAN;

struct HostValue {
    double x = kNotKnown, y = 1, z = 1;  // a number has only the first
    bool real = false;
    double allocated = kNotKnown;                   // the bytes of GPU memory that it points to
    double bytes = kNotKnown, element = kNotKnown;  // as sizeof gives for it, and for one element
    double count = kNotKnown;                       // of a vector
    std::set<Token> roots;                          // the constants and unknown variables that it is computed from

    bool known() const { return std::isfinite(x) && std::isfinite(y) && std::isfinite(z); }
};

struct HostLaunch {
    uint32_t line = 0;
    HostValue grid, block, shared{0};
    std::vector<HostValue> arguments, template_arguments;
    std::vector<Tokens> template_tokens;
};

class HostReader {
public:
    using Numbers = std::map<Token, double>;

    // Each root in `replaced` takes that value in the place of its own. `type_sizes` adds to the built-in types.
    explicit HostReader(const SourceCode& code, Numbers replaced = {}, Numbers type_sizes = {});

    std::optional<HostLaunch> find_launch(Token kernel);
    const Numbers& roots() const { return roots_; }  // all that were met, with their values

    // For a kernel's own constants.
    void run(Tokens statements);
    HostValue value_of(Tokens expression);
    void set(Token name, double number) { variables_[std::string(name)] = {number}; }

private:
    using Variables = std::map<std::string, HostValue, std::less<>>;

    // host_statements.cpp
    size_t run_statement(Tokens tokens, size_t at);
    size_t run_if(Tokens tokens, size_t at);
    void run_perhaps(Tokens statements, Tokens step = {});
    bool run_declaration(Tokens statement);
    void declare(Tokens type, Tokens declarator);
    bool run_launch(Tokens statement);
    HostValue call(const SourceCode::Function& function, const std::vector<HostValue>& arguments);
    HostValue as_root(Token name, HostValue value);
    bool stopped() { return launch_ || returned_ || ++steps_ > kMaxSteps || depth_ > kMaxDepth; }

    // host_expressions.cpp
    HostValue binary(Tokens& rest, int level);
    HostValue unary(Tokens& rest);
    HostValue named(Tokens& rest);
    HostValue call(Token name, Tokens list);
    HostValue variable(const std::string& path);
    void assign(Tokens target, Token sign, HostValue value);
    double size_of_type(Tokens type) const;
    HostValue size_of(Tokens operand);

    static constexpr int kMaxSteps = 200'000, kMaxDepth = 60;

    const SourceCode& code_;
    Numbers replaced_, type_sizes_, roots_;
    Variables variables_, globals_;
    Token kernel_;
    std::optional<HostLaunch> launch_;
    std::optional<HostValue> returned_;
    int steps_ = 0, depth_ = 0;
};

// The place after a template's arguments, which open at `at`. It is `at` if they do not close.
size_t after_angles(Tokens tokens, size_t at);
HostValue converted(HostValue value, Tokens type);

}  // namespace wb::launch::guess
