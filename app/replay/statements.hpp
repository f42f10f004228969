// Which lines of the source belong to one statement. Compilers disagree on the line that each part of such a statement
// has, so whoever counts visits or compares lines goes by its first. The heading of an `if` or a loop is a statement.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wb::replay {

class Statements {
public:
    explicit Statements(std::string_view source);

    uint32_t first_line(uint32_t line) const { return line < lines_.size() ? lines_[line].first : line; }
    // The line of the brace that closes the block around this line.
    uint32_t end_of_block(uint32_t line) const { return line < lines_.size() ? ends_[lines_[line].block] : UINT32_MAX; }
    // Of all the lines of its statement, with a space before and after each token, and without literal text.
    const std::string& text(uint32_t line) const { return lines_[line < lines_.size() ? first_line(line) : 0].text; }
    bool says(uint32_t line, std::initializer_list<std::string_view> words) const;

private:
    struct Line {
        uint32_t first = 0, block = 0;
        std::string text;
    };

    std::vector<Line> lines_{1};
    std::vector<uint32_t> ends_{UINT32_MAX};  // for each block
};

}  // namespace wb::replay
