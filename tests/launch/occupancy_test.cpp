// Occupancy against what cudaOccupancyMaxActiveBlocksPerMultiprocessor said. data/occupancy/record.cu asks it again.
#include "launch/occupancy.hpp"

#include <doctest/doctest.h>

#include <span>

#include "platform/system.hpp"
#include "text/text.hpp"

namespace wb::test {
namespace {

std::vector<std::vector<uint32_t>> recorded_rows() {
    const std::string text = platform::read_text("data/occupancy/gpu.txt", limits::kSourceBytes);
    std::vector<std::vector<uint32_t>> rows;
    for (const std::string_view line : lines_of(text)) {
        if (line.starts_with('#')) continue;
        rows.emplace_back();
        for (const std::string_view word : split(line, ' '))
            rows.back().push_back(static_cast<uint32_t>(std::stoul(std::string(word))));
    }
    return rows;
}

TEST_CASE("as many blocks fit on an H100 as its runtime said") {
    const std::vector<std::vector<uint32_t>> rows = recorded_rows();
    REQUIRE(rows.size() > 100);
    const launch::GpuModel& gpu = launch::gpu_model_named("H100");
    CHECK(rows[0] == std::vector{gpu.multiprocessors, gpu.threads, gpu.shared_bytes});
    const std::vector<uint32_t>& dynamic_bytes = rows[1];
    for (const std::vector<uint32_t>& row : std::span(rows).subspan(2))
        for (size_t i = 0; i < dynamic_bytes.size(); ++i) {
            INFO(row[0], " registers, ", row[1], " + ", dynamic_bytes[i], " shared bytes, ", row[2], " threads");
            const Launch launch{.shape = {{1}, {row[2]}}, .shared_bytes = dynamic_bytes[i]};
            CHECK(launch::occupancy_of(gpu, {row[0], row[1]}, launch).blocks == row.at(3 + i));
        }
}

}  // namespace
}  // namespace wb::test
