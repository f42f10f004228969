// The optimiser knows that a variable can always be read. So it reads one before a loop, or on both ways of a branch,
// in threads that would never have read it, and the checks would find a race that the source does not have. A variable
// that is declared weak might not exist, so the optimiser reads it only where the source does.
#pragma once

#include <map>
#include <string>

namespace wb::compile {

class WeakVariables {
public:
    // Replaces the definitions of the __shared__ and __device__ variables in LLVM's text with weak declarations.
    explicit WeakVariables(std::string& llvm_text);
    // Puts the definitions back, in the optimised text.
    void restore(std::string& llvm_text) const;

private:
    std::map<std::string, std::string> definitions_;  // by the start of their lines
};

}  // namespace wb::compile
