// What a real toolkit has and the prelude lacks, and how clang's log shows that a file needed it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wb::compile {

// A header of C++, of an operating system or of the CUDA Toolkit that the prelude does not have.
bool is_lacking_header(std::string_view header);
// One that it has too little of for host code.
bool is_partial_header(std::string_view header);

struct ClangError {
    std::string file, message;
    size_t line = 0, column = 0;
    std::string missing;     // the name, if the error is that nothing declares it
    std::string within;      // the namespace or class in which it was sought, if any
    std::string suggestion;  // what clang thinks was meant

    bool is_in_header() const { return file.find('/') != std::string::npos; }  // the learner's file has no folder
    bool has_wrong_case() const;
};

std::vector<ClangError> clang_errors_in(std::string_view log);

}  // namespace wb::compile
