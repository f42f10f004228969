// The lines of some code at which stepping stops. They stay with their lines as the code is edited.
#pragma once

#include <set>

#include "compile/compiler.hpp"

namespace wb::workbook {

class Breakpoints {
public:
    const std::set<uint32_t>& lines() const { return lines_; }
    void set(std::set<uint32_t> lines, const compile::Source& source);
    bool toggle(uint32_t line);  // true if there is one now
    // A breakpoint goes with a line that is deleted, and all go when other code takes the place of this.
    void follow(const compile::Source& source);

private:
    std::set<uint32_t> lines_;
    std::string name_, text_;  // of the code that they are in
};

}  // namespace wb::workbook
