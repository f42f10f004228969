// The learner's own headers. They hold host code too, so they become part of the source before any is left out.
#pragma once

#include "compile/clang/prelude_gaps.hpp"
#include "compile/compiler.hpp"

namespace wb::compile::outline {

// Each header that the source's folder has stands in the place of its #include, between #line directives.
std::string with_own_headers(const Source& source);

// The errors of `log`, with their lines counted from the start of `file`, whose first lines clang knows as `name`.
std::vector<ClangError> errors_within(const Outline& file, std::string_view name, std::string_view log);

// A program's kernels can often be shown without the helper headers of its book or course. Each header that is nowhere
// to be found becomes a #warning, unless an #if that matters to device code asks for a macro that it could define.
std::string without_missing_helpers(const Outline& file);

// Takes those warnings out of `log`, and returns them, one to a line.
std::string take_missing_helpers(std::string& log);

}  // namespace wb::compile::outline
