// What a real toolkit has and the prelude lacks, and how clang's log shows that a file needed it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compile/clang/source_outline.hpp"

namespace wb::compile {

// A header of C++, of an operating system or of the CUDA Toolkit that the prelude does not have.
bool is_lacking_header(std::string_view header);
// One that it has too little of for host code.
bool is_partial_header(std::string_view header);

// An error inside the prelude has the place of the learner's code that led there.
struct ClangError {
    std::string file, message;
    size_t line = 0, column = 0;
    std::string missing;     // the name, if the error is that nothing declares it
    std::string within;      // the namespace or class in which it was sought, if any
    std::string suggestion;  // what clang thinks was meant

    bool has_wrong_case() const;
    bool is_launch_from_device() const { return message.starts_with("kernel launch from __device__"); }
};

std::vector<ClangError> clang_errors_in(std::string_view log);

// For these two, the error's line counts from the start of `file`.

// Why an error is Warpbook's own limit. Empty if it is the learner's mistake.
std::string refusal_of(const ClangError& error, const outline::Outline& file);
// Whether nvcc would refuse this host code too, in a file of which the prelude has every header.
bool is_certain_mistake(const ClangError& error, const outline::Outline& file);

}  // namespace wb::compile
