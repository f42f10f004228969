#include "compile/clang/device_code.hpp"

namespace wb::compile {

std::string device_code_of(std::string_view source) { return std::string(source); }

std::string refusal_of(std::string_view /*log*/, std::string_view /*source*/) { return {}; }

}  // namespace wb::compile
