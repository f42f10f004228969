// What users store: each format's fixture opens whole, and no mishap loses work.
#include <doctest/doctest.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <random>
#include <set>
#include <utility>

#include "course/home.hpp"
#include "course/pack.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

// While it lives, no file can grow past 100 bytes.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit full{100, usual_.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &full);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit usual_{};
};

struct Stored {
    platform::TemporaryFolder folder;
    course::Folders folders{folder.path(), folder.path()};
    course::Lesson lesson{.pack = "pack", .name = "lesson"};
    fs::path file = folder.path() / "progress/pack/lesson.toml";

    Stored() { fs::create_directories(file.parent_path()); }
    course::Progress reopened() const { return course::Home(folders).progress(lesson).now(); }
};

TEST_CASE_FIXTURE(Stored, "settings and progress of format 1 open whole, and are written the same") {
    fs::copy("data/formats/settings-1.toml", folder.path() / "settings.toml");
    fs::copy("data/formats/progress-1.toml", file);
    course::Home home(folders);
    CHECK(home.settings.now().packs == std::vector<std::string>{"/courses/week 3"});
    CHECK(home.progress(lesson).now().code == "// mine\n");
    CHECK("format = 1\n" + home.settings.now().keys() == platform::read_text("data/formats/settings-1.toml", 1000));
    CHECK("format = 1\n" + home.progress(lesson).now().keys() ==
          platform::read_text("data/formats/progress-1.toml", 1000));
    CHECK(home.notices.unread.empty());
}

TEST_CASE_FIXTURE(Stored, "a workbook of format 1 opens whole, and is written the same") {
    const workbook::WorkbookFile book = workbook::read_workbook("data/formats/workbook-1.warpbook");
    CHECK(book.open.view.step == 3);
    CHECK(book.list.at(0).setup.shape.block == Dim3{8, 2});
    CHECK(workbook_text(book) == platform::read_text("data/formats/workbook-1.warpbook", 9999));
}

TEST_CASE_FIXTURE(Stored, "any code comes back as it was") {
    const std::array<std::string, 11> pieces = {"'", "'''", "\"", "\\", "\n", "\r", "\t", "\x01", "\x7F", "é", "x"};
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same texts in every run
    course::Home home(folders);
    for (std::string code, seen; seen.size() < 30; seen = std::exchange(code, {})) {
        while (random() % 12 != 0) code += pieces[random() % pieces.size()];
        home.keep_code(lesson, seen, code);
        REQUIRE(reopened().code == code);
    }
}

TEST_CASE_FIXTURE(Stored, "two windows keep each other's passes, settings and code") {
    course::Home one(folders), two(folders);
    CHECK_FALSE(two.progress(lesson).now().passed);
    one.keep_code(lesson, "starter", "first");
    one.progress(lesson).change([](course::Progress& p) { p.passed = true; });
    one.settings.change([](course::Settings& s) { s.light = true; });
    two.keep_code(lesson, "starter", "second");
    two.settings.change([](course::Settings& s) { s.language = "es"; });
    CHECK(reopened().passed);
    CHECK(reopened().code == "second");
    CHECK(reopened().earlier == std::vector<std::string>{"first"});
    CHECK(course::Home(folders).settings.now().light);
}

TEST_CASE_FIXTURE(Stored, "a damaged or newer file, or one with an unknown key, is named and left as it is") {
    for (const std::string text :
         {"format = 1\npassed = tr", "format = 2\npassed = true\n", "format = 1\nstars = 3\n", ""}) {
        platform::write_text(file, text);
        course::Home home(folders);
        home.keep_code(lesson, "", "mine");
        REQUIRE(home.notices.unread.size() == 1);
        CHECK(home.notices.unread[0].starts_with(file.string()));
        CHECK(platform::read_text(file, 1000) == text);
        CHECK(reopened().code == "mine");
    }
}

TEST_CASE_FIXTURE(Stored, "on a full disk the old file stays whole, and the change is saved once there is room") {
    course::Home home(folders);
    home.keep_code(lesson, "", "before");
    const std::string longer(500, 'x');
    bool saved = false;
    {
        const FullDisk full;
        home.keep_code(lesson, "before", longer);
        home.program_draft.keep("mine.cu", longer);
        saved = home.save();
    }
    CHECK_FALSE(saved);
    CHECK_FALSE(home.notices.unread.empty());
    CHECK(reopened().code == "before");
    CHECK(home.progress(lesson).now().code == longer);
    CHECK(home.save());
    CHECK(reopened().code == longer);
    CHECK(platform::read_text(course::Home(folders).program_draft.others().at(0), 1000) == longer);
}

TEST_CASE_FIXTURE(Stored, "drafts that cannot be written yet outlast the opening of other code, and share no file") {
    course::Home home(folders), other(folders);
    course::Draft& draft = home.program_draft;
    const std::string first(500, '1'), second(500, '2'), third(500, '3');
    {
        const FullDisk full;
        draft.keep("mine.cu", "short enough");
        draft.keep("mine.cu", first);
        draft.close();
        draft.drop();  // as for an example, which needs no draft
        draft.keep("mine.cu", second);
        draft.close();
        draft.keep("mine.cu", third);
    }
    other.program_draft.keep("mine.cu", "another window's");
    other.program_draft.close();
    other.program_draft.keep(std::string(250, 'n') + ".cu", "long name");
    CHECK(home.save());
    std::set<std::string> texts;
    for (const fs::path& each : course::Home(folders).program_draft.others())
        texts.insert(platform::read_text(each, 1000));
    CHECK(texts == std::set<std::string>{first, second, third, "another window's", "long name"});
}

}  // namespace
}  // namespace wb::test
