// Arguments as text, the same on the command line and in the window: "7", "float[n x n]=iota" or "{1, 2.5f}".
// docs/data.md has the notation. Text that cannot be used is an InputError that says why.
#pragma once

#include "launch/data/size_expression.hpp"
#include "launch/launch_config.hpp"
#include "signature/signature.hpp"
#include "trace/launch.hpp"

namespace wb::launch {

// "4,3", "4x3", "dim3(4,3)" or "4". Zero is allowed, since that mistake is for CUDA to refuse.
Dim3 parse_extent(std::string_view text);
std::string size_text(Dim3 extent, uint32_t cells_each = 1);  // "4x3"

// What an argument can refer to.
struct ArgumentScope {
    SizeNames names;
    Dim3 extent;  // in elements, of a buffer whose size is left empty and that has no data to give it one
    DataFiles files;
};
// `texts` are the kernel's arguments, in order. It refers to the source in `config`.
ArgumentScope scope_of(const LaunchConfig& config, const signature::Kernel& kernel,
                       const std::vector<std::string>& texts);

void require_count(size_t given, const signature::Kernel& kernel);  // of arguments
Argument parse_argument(std::string_view text, const signature::Parameter& parameter, const ArgumentScope& scope = {});
std::vector<Argument> parse_arguments(const std::vector<std::string>& texts, const signature::Kernel& kernel,
                                      const ArgumentScope& scope = {});

// Buffers get `extent` elements, filled if the kernel reads them, and numbers named like a size get that size.
// Throws Unsupported for a parameter that holds pointers of its own.
std::string infer_argument(const signature::Parameter& parameter, Dim3 extent);

// A variable's contents: a fill such as "iota", "random(0,9)", "7" or "{1, 2, 1}". A type and a size may come first, as
// for a buffer, and the cells after those are then zero.
Bytes parse_contents(std::string_view text, const signature::Variable& variable, const ArgumentScope& scope = {});

// Empty for a variable that is no input, which keeps what the code gives it.
std::string infer_contents(const signature::Variable& variable, Dim3 extent);

}  // namespace wb::launch
