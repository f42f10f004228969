// The programs of data/homework. The right ones and the repaired ones print what they printed on a GPU and raise no
// alarm. Each wrong one is told its cause, as cases.toml says. data/programs/record.sh records them.
#include <re2/re2.h>

#include "platform/toml_table.hpp"
#include "support/programs.hpp"

namespace wb::test {
namespace {

TEST_CASE("right programs and repairs print what a GPU printed, with no error or warning") {
    const std::vector<std::filesystem::path> sources = right_homework();
    REQUIRE(sources.size() >= 60);
    on_all_cores(sources, [](const std::filesystem::path& source) {
        CAPTURE(source);
        const program::RunRecord record = run_recorded(source);
        CHECK_MESSAGE(record.status == 0, logs_of(record));
        CHECK(as_recorded(record) == text_beside(source, ".out"));
        CHECK(summary_of(record) == "");
        CHECK(program::all_clear(record, program::findings_of(record)) != "");
    });
}

TEST_CASE("wrong programs are told their cause, on a line that matters") {
    const std::vector<platform::TomlTable> cases =
        platform::TomlTable::read("data/homework/cases.toml", 1).tables("wrong");
    REQUIRE(cases.size() >= 30);
    on_all_cores(cases, [](const platform::TomlTable& wanted) {
        constexpr std::array<std::string_view, 3> kSeverities = {"error", "warning", "note"};
        CAPTURE(wanted.text("name"));
        const program::RunRecord record = run_recorded("data/homework/wrong_" + wanted.text("name") + ".cu");
        const auto names_cause = [&](const program::Finding& found) {
            const auto is_mentioned = [&](const std::string& word) {
                return RE2::PartialMatch(found.title + found.message + found.advice, "(?i)" + RE2::QuoteMeta(word));
            };
            return static_cast<size_t>(found.severity) <= wanted.choice("severity", kSeverities) &&
                   std::ranges::count(wanted.numbers("lines"), found.where.line) != 0 &&
                   std::ranges::any_of(wanted.texts("mentions"), is_mentioned);
        };
        CHECK_MESSAGE(std::ranges::any_of(program::findings_of(record), names_cause), summary_of(record),
                      logs_of(record));
    });
}

}  // namespace
}  // namespace wb::test
