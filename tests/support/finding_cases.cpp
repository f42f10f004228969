#include "support/finding_cases.hpp"

#include "text/text.hpp"

namespace wb::test {
namespace {

launch::LaunchConfig config_from(std::string_view launch) {
    std::vector<uint32_t> numbers;
    for (const std::string_view word : split(launch, ','))
        numbers.push_back(static_cast<uint32_t>(std::stoul(std::string(word))));
    numbers.resize(3);
    return {.shape = {{numbers[0]}, {numbers[1]}},
            .arguments = {{"out", "int[1024]=0"},
                          {"in", "int[1024]=iota"},
                          {"unset", "int[1024]"},
                          {"x", "float[1024]=iota"},
                          {"y", "float[1024]=0"}},
            .shared_bytes = numbers[2],
            .step_budget = FindingCase::kSteps};
}

}  // namespace

std::vector<FindingCase> finding_cases_in(const std::string& code) {
    std::vector<FindingCase> cases;
    uint32_t number = 0;
    for (const std::string_view line : lines_of(code)) {
        ++number;
        const auto after = [&](std::string_view lead) {
            const size_t at = line.find(lead);
            return at == std::string_view::npos ? "" : line.substr(at + lead.size());
        };
        if (const std::string_view launch = after("// <<<"); !launch.empty()) cases.push_back({config_from(launch)});
        if (const std::string_view name = after("__global__ void "); !name.empty())
            cases.back().config.kernel = name.substr(0, name.find('('));
        if (const std::string_view kind = after("// finds "); !kind.empty()) {
            const std::string mark = fmt::format("{}:{}", kind.substr(0, kind.find(' ')), number);
            cases.back().stepping.insert(mark);
            if (!kind.ends_with("-G")) cases.back().optimised.insert(mark);
        }
    }
    return cases;
}

}  // namespace wb::test
