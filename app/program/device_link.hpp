// Joins the PTX of objects that were compiled separately (-rdc=true), as nvlink joins their machine code.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace wb::program {

// One module with all that the units define. nvlink has already accepted them, so nothing is missing, and what is
// defined twice is the same twice. Only the debugging information of unit `lead` is kept, and the names of variables
// and functions do not depend on that choice. Throws Unsupported for text that is no PTX.
std::string link_ptx(std::span<const std::string> units, size_t lead);

std::vector<std::string> kernels_in_ptx(std::string_view ptx);  // their symbols

}  // namespace wb::program
