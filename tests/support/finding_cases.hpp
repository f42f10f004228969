// The launches in a file of data/findings. engine/findings_test.cpp says how they are written.
#pragma once

#include <set>

#include "launch/launch_config.hpp"

namespace wb::test {

using Marks = std::set<std::string>;  // such as "race:4"

struct FindingCase {
    static constexpr uint64_t kSteps = 20'000'000;  // so that endless loops end sooner

    launch::LaunchConfig config;
    Marks optimised, stepping;
};

std::vector<FindingCase> finding_cases_in(const std::string& code);

}  // namespace wb::test
