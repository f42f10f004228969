#include "support/recordings.hpp"

#include "launch/arguments.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::test {

std::vector<RecordedCase> recorded_cases() {
    const auto read = [](const std::string& name) {
        return platform::read_text("data/recordings/" + name, limits::kLogBytes);
    };
    const auto recorded = nlohmann::json::parse(read("recorded.json"));
    const std::string table = read("cases.tsv");
    std::vector<RecordedCase> cases;
    for (const std::string_view row : lines_of(std::string_view(table).substr(table.find('\n') + 1))) {
        const std::vector<std::string_view> cell = split(row, '\t'), arguments = split(cell[5], ' ');
        const TestLaunch call{launch::parse_extent(cell[2]),
                              launch::parse_extent(cell[3]),
                              {arguments.begin(), arguments.end()},
                              launch::parse_extent(cell[4]).x};
        cases.push_back({std::string(cell[0]), read(fmt::format("kernels/{}.cu", cell[1])), call, std::string(cell[6]),
                         recorded.value(cell[0], nlohmann::json::object())});
    }
    return cases;
}

void check_buffers(const Trace& trace, const RecordedCase& recorded) {
    const auto buffers = recorded.recorded.at("buffers").get<std::vector<std::vector<double>>>();
    REQUIRE(trace.buffers.size() == buffers.size());
    for (size_t i = 0; i < buffers.size(); ++i) {
        const double tolerance = trace.buffers[i].spec.type >= Scalar::Float ? 1e-5 : 0;
        CHECK(std::ranges::equal(values_of(trace.buffers[i]), buffers[i],
                                 [&](double a, double b) { return std::abs(a - b) <= tolerance * std::abs(b); }));
    }
}

}  // namespace wb::test
