#pragma once

#include "compile/compiler.hpp"

namespace wb::test {

struct CompileAnswer {
    compile::CompileResult result;
    std::string refusal;  // what was thrown

    void serialize(auto& archive) { archive(result, refusal); }
};

}  // namespace wb::test
