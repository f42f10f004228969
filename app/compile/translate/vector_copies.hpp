// clang assigns a float4 with memcpy, which the optimiser cuts up member by member, moving each piece to where it is
// used. nvcc keeps one wide access. So before the optimiser runs, such a copy becomes the load and the store of a
// vector.
#pragma once

#include <string>
#include <string_view>

namespace wb::compile {

// Takes and gives LLVM's text. Throws Unsupported for text that it cannot read.
std::string with_vector_copies(std::string_view llvm_text);

}  // namespace wb::compile
