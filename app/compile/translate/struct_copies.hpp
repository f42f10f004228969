// clang assigns a struct with memcpy. The optimiser cuts that up, moves each piece to where it is used, and forgets
// what the members were. nvcc keeps one wide access for a float4, and a float as a float, which is how the views know
// what a buffer holds. So before the optimiser runs, a small copy becomes loads and stores of vectors or of members.
#pragma once

#include <string>
#include <string_view>

namespace wb::compile {

// Takes and gives LLVM's text. Throws Unsupported for text that it cannot read.
std::string with_typed_copies(std::string_view llvm_text);

}  // namespace wb::compile
