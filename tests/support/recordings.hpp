// The launches in data/recordings, with what an NVIDIA H200 made of them.
#pragma once

#include <nlohmann/json.hpp>

#include "support/kernels.hpp"

namespace wb::test {

struct RecordedCase {
    std::string name, code;
    TestLaunch call;
    std::string expect;       // "clean", or a finding's kind and the lines that it may name; model-labelled
    nlohmann::json recorded;  // may have "buffers" and "metrics"
};

std::vector<RecordedCase> recorded_cases();

// Integers exactly, and floating point to 1e-5.
void check_buffers(const Trace& trace, const RecordedCase& recorded);

}  // namespace wb::test
