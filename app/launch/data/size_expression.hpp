// A buffer's size: one to three expressions with x between them, as in "64", "8x8" or "width*3 x height".
#pragma once

#include <map>
#include <string>

#include "trace/geometry.hpp"

namespace wb::launch {

// What the names in a size stand for.
struct SizeNames {
    Shape shape;                             // for gridDim and blockDim
    std::string_view source;                 // for its macros and constants
    std::map<std::string, int64_t> numbers;  // the kernel's parameters that are whole numbers
};

// An axis that comes to less than 0 is 0. Throws InputError.
Dim3 evaluate_size(std::string_view text, const SizeNames& names);

}  // namespace wb::launch
