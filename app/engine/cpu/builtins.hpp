// The functions that the driver supplies to kernels. `aux` is the call site.
#pragma once

#include "engine/cpu/program.hpp"

namespace wb::cpu {

// Where a lane holds an argument or a result of a call that it makes.
std::byte* param_of(Warp& warp, size_t lane, const Extent& extent);

void call_printf(Warp& warp, const Op& op);
void call_assert_fail(Warp& warp, const Op& op);
void call_malloc(Warp& warp, const Op& op);
void call_free(Warp& warp, const Op& op);

}  // namespace wb::cpu
