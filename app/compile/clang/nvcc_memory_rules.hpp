// Those of nvcc's rules that need the compiled code: where variables live, and how large they and arguments may be.
//
// A `const` variable of the file that is not marked __device__ or __constant__ belongs to the host. nvcc lets device
// code take the value of such a number, but not read such an array or take an address, unless that happens while a
// constant is worked out. clang puts these variables into constant memory, so only the source tells them apart.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/clang/source_outline.hpp"

namespace wb::compile {

struct RuleMessage {
    size_t line = 0, column = 0;
    bool is_error = false;
    std::string text;
};

RuleMessage error_at(outline::Token token, const outline::Outline& file, std::string text);

// `ir` is not yet optimised. What the program's own headers declare or do is not checked. A macro of theirs could mark
// a variable for the device, so with such headers the use of a host variable is only a warning.
std::vector<RuleMessage> memory_rule_messages(std::string_view ir, const outline::Outline& file, bool has_own_headers);

}  // namespace wb::compile
