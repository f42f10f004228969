// Taking progress from one Warpbook to another.
#include "storage/progress_file.hpp"

#include <doctest/doctest.h>

#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

constexpr const char* kExportedProgress = "data/formats/exported-1.progress";

TEST_CASE_FIXTURE(UiDriver, "importing progress loses nothing, even of the open lesson, and twice is as good as once") {
    storage::StoredFile<storage::Progress>& kept = application->user_data.progress("warpbook/add-vectors");
    kept.change([](storage::Progress& p) { p = {true, 1, "// mine", {"// my first"}}; });
    application->open_link("lesson/add-vectors");
    for (int time = 0; time < 2; ++time) {
        application->open(kExportedProgress);
        settle();
        CHECK(kept.current() ==
              storage::Progress{true, 2, "// from the other computer\n", {"// my first", "// older", "// mine"}});
    }
    CHECK(application->user_data.progress("warpbook/one-thread-one-cell").current().passed);
    CHECK(sees("Import progress"));
    application->open_link("lesson/add-vectors");
    CHECK(book().config().source.text == "// from the other computer\n");
}

TEST_CASE("progress is exported whole after a restart, with that of packs which are not listed") {
    const platform::TemporaryFolder home;
    {
        UiDriver first({1920, 1080}, home.path());
        first.click("Lessons");
        first.click("Import progress");
        first.choose_file(std::filesystem::absolute(kExportedProgress));
    }
    UiDriver second({1920, 1080}, home.path());
    second.click("Lessons");
    second.click("Export your progress");
    second.choose_file(home.path() / "mine.progress");
    CHECK(platform::read_text(home.path() / "mine.progress", limits::kTomlBytes) ==
          platform::read_text(kExportedProgress, limits::kTomlBytes));
}

TEST_CASE_FIXTURE(UiDriver, "a file of progress that is faulty anywhere imports nothing") {
    const platform::TemporaryFolder folder;
    const std::string good = "[lesson.'warpbook/scan']\npassed = true\n";
    for (const std::string& text : {"format = 2\n" + good, "format = 1\n" + good + "[lesson.'x/../../y']\n",
                                    "format = 1\n" + good + "[lesson.'x/y']\nhints = 'two'\n", std::string()}) {
        CAPTURE(text);
        platform::write_text(folder.path() / "bad.progress", text);
        application->open(folder.path() / "bad.progress");
        CHECK(std::exchange(state().error_message, {}).find("bad.progress:") != std::string::npos);
        CHECK(storage::ProgressFile::of(application->user_data).lessons.empty());
    }
}

}  // namespace
}  // namespace wb::test
