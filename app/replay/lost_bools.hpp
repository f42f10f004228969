// nvcc's debug information loses each assignment of a condition to a bool, as in `bool inside = i < n`, and leaves out
// a variable that has no other. The instruction that makes such a value is always the same, and the source names the
// variable.
#pragma once

#include "replay/variable_map.hpp"

namespace wb::replay {

void restore_lost_bools(FunctionMap& function, const VariableMap& map, ptx::TypeId boolean);

}  // namespace wb::replay
