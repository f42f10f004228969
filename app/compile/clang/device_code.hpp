// What lets clang, which has only our prelude and no host headers, compile the kernels of a whole program. Host code is
// given up in steps, and every line and column stays where it was:
//
//   1. All of it is compiled, so its mistakes are found too. This is tried if the prelude has all the file's headers.
//   2. Only the launches of template kernels stay, with what they need, so that their instances are made.
//   3. Only device code stays, with the types, constants and macros that it uses.
//
// A host function that a kernel names keeps its declaration, so that calling it is still the right error.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wb::compile {

// The text to compile first. Kernels with no host code come back as they are.
std::string device_code_of(std::string_view source);

// The text to compile next, after `tried` failed with `log`. Nothing if the failure stands. It gives at most two.
std::optional<std::string> with_less_host_code(std::string_view source, std::string_view tried, std::string_view log);

// Why a failure that stands is Warpbook's own limit. Empty if it is the learner's mistake.
std::string refusal_of(std::string_view log, std::string_view source);

}  // namespace wb::compile
