// Whether what an answer left, or printed, is what the solution did.
#pragma once

#include "course/tolerance.hpp"

namespace wb::course {

// What two kernels must share if one is to take the other's arguments.
std::string parameter_kinds(const signature::Kernel& kernel);

ExpectedBuffer as_expected(const BufferTrace& buffer);
BufferTrace before_launch(const BufferSpec& spec);

// In rising order. Throws InputError if `wanted` is of another size, as it can be in a damaged handout.
std::vector<int64_t> wrong_cells(const BufferTrace& got, const ExpectedBuffer& wanted, Tolerance tolerance);
std::string wrong_cell_message(const BufferTrace& got, const ExpectedBuffer& wanted, size_t cell);

// What to tell the learner, if the outputs differ.
std::optional<std::string> wrong_output_message(std::string_view got, std::string_view wanted, Tolerance tolerance);

// Threads print in any order.
std::string with_lines_sorted(std::string_view output);

}  // namespace wb::course
