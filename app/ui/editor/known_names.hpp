// The names that CUDA and OpenCL C give, for completion.
#pragma once

#include <span>
#include <string_view>

#include "text/dialect.hpp"

namespace wb::ui {

// The most used come first.
std::span<const std::string_view> known_names(Dialect dialect);

}  // namespace wb::ui
