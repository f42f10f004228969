// The mathematics library. NVIDIA's compiler puts its code into the PTX. From clang the PTX only calls it, and the CPU
// engine computes each result itself.
#pragma once

#include "ptx/module.hpp"

namespace wb::ptx {

constexpr std::string_view kMathematicsPrefix = "__nv_";

inline bool calls_mathematics(const Instruction& in) {
    return in.opcode == "call" && in.operands.size() == 3 && in.operands[1].name.starts_with(kMathematicsPrefix);
}

}  // namespace wb::ptx
