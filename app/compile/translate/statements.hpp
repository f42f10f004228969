// Where the statements of a source begin. clang places each operator on its own line, and nvcc all of a statement on
// its first, so without this a statement of several lines would be several steps, and its findings would move.
#pragma once

#include <compare>
#include <cstdint>
#include <string_view>
#include <vector>

namespace wb::compile::backend {

struct Position {
    uint32_t line = 0, column = 0;  // both from 1
    auto operator<=>(const Position&) const = default;
};

class Statements {
public:
    explicit Statements(std::string_view source);
    Position start_of(Position inside) const;

private:
    std::vector<Position> starts_;
};

}  // namespace wb::compile::backend
