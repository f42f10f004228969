// The built-in kernels and their suggested launches, from assets/examples.toml.
#pragma once

#include "launch/build.hpp"
#include "workbook/slide.hpp"

namespace wb::workbook {

struct Example {
    Slide start;  // its label is the example's title
    std::vector<Slide> next;
};

const std::vector<Example>& examples();

compile::Source starter();  // for the learner's own kernel

bool is_built_in(const compile::Source& source);

}  // namespace wb::workbook
