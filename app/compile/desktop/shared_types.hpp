// NVRTC's debug information leaves out a function's __shared__ variables. A constant that points to the type of each is
// described like any other, and costs no instruction.
#pragma once

#include <string>

namespace wb::compile {

// Every line keeps its number.
std::string with_shared_types(const std::string& source);

}  // namespace wb::compile
