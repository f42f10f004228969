// The maths library of code that clang compiled, which has no libdevice and so leaves calls to __nv_sinf, __nv_sin and
// their like. Each is computed in double precision and rounded once, so its last bits may differ from a GPU's.
#pragma once

#include <optional>
#include <string_view>

#include "engine/cpu/program.hpp"

namespace wb::cpu {

// The operation for a call from `site`, whose index is for the caller to put into `aux`. Nothing if the library has no
// function of that name and those parameters.
std::optional<Op> math_call(std::string_view name, const CallSite& site);

}  // namespace wb::cpu
