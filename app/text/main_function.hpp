// Tells a whole program from a file of kernels.
#pragma once

#include <string_view>

namespace wb {

bool has_main(std::string_view source);

}  // namespace wb
