// Whole programs print what they printed on a GPU, and end with the same status. data/programs/record.sh records them.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "support/programs.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

std::string text_if_there(fs::path file, const char* extension) {
    return fs::exists(file.replace_extension(extension)) ? platform::read_text(file, limits::kSourceBytes) : "";
}

TEST_CASE("each program does what it did on a GPU, and only those that are wrong on purpose have findings") {
    const std::set<std::string> wrong = {"breadth_first", "copy_errors",  "failed_assert", "handle_errors",
                                         "hello_order",   "host_threads", "misaligned",    "occupancy",
                                         "overruns",      "trap"};
    std::vector<fs::path> sources;
    for (const fs::path& file : fs::directory_iterator("data/programs"))
        if (file.extension() == ".cu") sources.push_back(file);
    REQUIRE(sources.size() >= 25);
    // Thrust's take longest to build, so they start first.
    std::ranges::partition(sources, [](const fs::path& file) { return file.stem().string().starts_with("thrust"); });
    on_all_cores(sources, [&](const fs::path& source) {
        CAPTURE(source);
        program::BuildRequest request;
        program::add_words(request,
                           program::words_of(source.filename().string() + " " + text_if_there(source, ".words")),
                           source.parent_path());
        const program::RunRecord record = run_request(request, {.input = text_if_there(source, ".in")});
        CHECK_MESSAGE(fmt::format("{}status {}\n", record.output, record.status) == text_if_there(source, ".out"),
                      logs_of(record));
        CHECK_MESSAGE(summary_of(record).empty() != wrong.contains(source.stem()), summary_of(record));
    });
}

}  // namespace
}  // namespace wb::test
