// How cells are named for people. An index always stands in brackets, so that it is never taken for a value.
#pragma once

#include <span>
#include <string>

#include "trace/launch.hpp"

namespace wb::view {

// "a[5]", or "c[2][5]" for a cell in row 2 of an array with rows.
std::string cell_name(const BufferSpec& spec, int64_t cell);
// "[0] to [7], [16]", with at most so many runs. The cells must rise.
std::string list_of_cells(std::span<const int64_t> cells, size_t max_runs);
// "row 2 of a", "a[5]" or "12 cells of a". There must be some, and they must rise.
std::string describe_cells(const BufferSpec& spec, std::span<const int64_t> cells);

}  // namespace wb::view
