// A source with some or all of its host code blanked. Every line and column stays where it was.
#pragma once

#include <cstdint>

#include "compile/clang/source_blanks.hpp"

namespace wb::compile::outline {

enum class HostCode : uint8_t {
    Whole,     // only the headers that the prelude lacks go
    Launches,  // the launches of template kernels stay, with what they need, so that their instances are made
    None,      // device code stays, with the types, constants and macros that it uses
};

// A host function that a kernel names keeps its declaration, so that calling it is still the right error. Host code
// at a `rejected` place goes, also where it would otherwise stay.
std::string with_host_code(const Outline& file, HostCode kept, const Places& rejected = {});

}  // namespace wb::compile::outline
