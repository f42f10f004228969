// Whole programs print what they printed on a GPU, and end with the same status. data/programs/record.sh records them.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "support/programs.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("each program does what it did on a GPU, and only those that are wrong on purpose have findings") {
    const std::set<std::string> wrong = {"breadth_first", "copy_errors",  "failed_assert", "handle_errors",
                                         "hello_order",   "host_threads", "misaligned",    "occupancy",
                                         "overruns",      "trap",         "library_errors"};
    std::vector<fs::path> sources;
    for (const fs::path& file : fs::directory_iterator("data/programs"))
        if (file.extension() == ".cu") sources.push_back(file);
    REQUIRE(sources.size() >= 25);
    // Thrust's take longest to build, so they start first.
    std::ranges::partition(sources, [](const fs::path& file) { return file.stem().string().starts_with("thrust"); });
    on_all_cores(sources, [&](const fs::path& source) {
        CAPTURE(source);
        const program::RunRecord record = run_recorded(source);
        CHECK_MESSAGE(as_recorded(record) == text_beside(source, ".out"), logs_of(record));
        CHECK_MESSAGE(summary_of(record).empty() != wrong.contains(source.stem()), summary_of(record));
    });
}

}  // namespace
}  // namespace wb::test
