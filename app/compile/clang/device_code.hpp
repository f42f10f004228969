// What lets clang, which has only our prelude and no host headers, compile the kernels of a whole program.
#pragma once

#include <string>
#include <string_view>

namespace wb::compile {

// The source with spaces in place of the host code that needs what the prelude lacks. Every line and column stays.
// Source with nothing of that kind is returned as it is.
std::string device_code_of(std::string_view source);

// Why clang's failure, which `log` tells of, is Warpbook's own limit. Empty if it is the learner's mistake.
std::string refusal_of(std::string_view log, std::string_view source);

}  // namespace wb::compile
