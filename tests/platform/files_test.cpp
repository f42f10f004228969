// Reading and writing users' files, zip files and temporary folders.
#include <doctest/doctest.h>

#include <random>

#include "platform/toml_table.hpp"
#include "platform/zip.hpp"
#include "support/cli.hpp"
#include "text/encoding.hpp"
#include "trace/limits.hpp"

namespace wb::test {
namespace {

namespace fs = std::filesystem;

struct UsersFile {
    platform::TemporaryFolder folder;
    fs::path file = folder.path() / "mine.cu";

    std::string bytes() const { return platform::read_bytes(file, limits::kLogBytes); }
    std::string text() const { return platform::read_text(file, limits::kSourceBytes); }
};

TEST_CASE_FIXTURE(UsersFile, "empty lines count, whatever ends them") {
    for (const char* bytes : {"a\r\rb\r", "a\r\n\r\nb\r\n", "a\r\r\n\r\r\nb\r\r\n"}) {
        platform::write_text(file, bytes);
        CHECK(text() == "a\n\nb\n");
    }
}

TEST_CASE_FIXTURE(UsersFile, "a file keeps its encoding, its mark and its line ends, and so does a copy of it") {
    using namespace std::string_literals;
    const std::vector<std::pair<std::string, std::string>> before_and_after = {
        {"é\n", "é\nb\n"},
        {"\xEF\xBB\xBFé\r\n", "\xEF\xBB\xBFé\r\nb\r\n"},
        {"\xFF\xFE\xE9\0\r\0\n\0"s, "\xFF\xFE\xE9\0\r\0\n\0b\0\r\0\n\0"s},
        {"\xFE\xFF\0\xE9\0\n"s, "\xFE\xFF\0\xE9\0\n\0b\0\n"s}};
    for (const auto& [before, after] : before_and_after) {
        platform::write_text(file, before);
        CHECK(text() == "é\n");
        platform::write_code(file, text() + "b\n");
        CHECK(bytes() == after);
        platform::write_code(folder.path() / "copy.cu", text(), file);
        fs::rename(folder.path() / "copy.cu", file);
        CHECK(bytes() == after);
    }
    for (const std::string& damaged : {"\xFF\xFE\x00\xD8x\0"s, "\xFF\xFEx"s, "a\0b\0"s}) {
        platform::write_text(file, damaged);
        CHECK_THROWS_AS(text(), InputError);
    }
}

TEST_CASE_FIXTURE(UsersFile, "bytes that are not UTF-8 pass through a stored file, and are saved as they were") {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same bytes in every run
    for (int trial = 0; trial < 200; ++trial) {
        std::string original = "// ";
        while (random() % 20 != 0)
            original += random() % 3 == 0 ? "é" : std::string(1, static_cast<char>(0x80 + random() % 0x80));
        const std::string read = decode(original, "").text;
        const std::string stored =
            platform::TomlTable::parse("format = 1\ncode = " + platform::toml_text(read), "", 1).text("code");
        REQUIRE(encode(stored, {}) == original);
    }
}

TEST_CASE_FIXTURE(UsersFile, "the limit is on the text, so whatever is saved can be opened") {
    platform::write_text(file, "\xFF\xFE");
    const std::string longest(limits::kSourceBytes, '\n');
    platform::write_code(file, longest);
    CHECK(text() == longest);
    platform::write_code(file, longest + "x");
    CHECK_THROWS_AS(text(), InputError);
}

TEST_CASE_FIXTURE(UsersFile, "a file keeps its permissions, and a read-only one is not replaced") {
    platform::write_text(file, "old");
    for (const int mode : {0600, 0755, 0664}) {
        fs::permissions(file, static_cast<fs::perms>(mode));
        platform::write_code(file, "new");
        CHECK(fs::status(file).permissions() == static_cast<fs::perms>(mode));
    }
    fs::permissions(file, fs::perms::owner_read);
    CHECK_THROWS_WITH_AS(platform::write_code(file, "lost"), doctest::Contains("is read-only"), InputError);
    CHECK(text() == "new");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE_FIXTURE(UsersFile, "a zip file is refused for a path that leads out, and for more than its limits") {
    platform::write_zip(file, {{"a/xx/b", "text"}});
    std::string zip = bytes();
    const auto renamed = [&](const std::string& name) {
        std::string changed = zip;
        for (size_t at = 0; (at = changed.find("a/xx/b")) != std::string::npos;) changed.replace(at, name.size(), name);
        platform::write_text(file, changed);
        return platform::read_zip(file);
    };
    CHECK(renamed("a\\yy\\b").at("a/yy/b") == "text");
    for (const char* name : {"a/../b", "/etc/b", "..\\x/b"})
        CHECK_THROWS_WITH_AS(renamed(name), doctest::Contains("leads out"), InputError);

    // The last byte of the size that the directory gives for the unpacked file.
    zip[zip.find("PK\1\2") + 27] = 0x7F;
    CHECK_THROWS_WITH_AS(renamed("a/yy/b"), doctest::Contains("past the limits"), InputError);
    platform::write_text(file, "PK and nothing more");
    CHECK_THROWS_AS(platform::read_zip(file), InputError);
}

TEST_CASE_FIXTURE(UsersFile, "the next start sweeps up the temporary folders of the dead, and no others") {
    const fs::path dead = folder.path().parent_path() / "warpbook-scratch-dead00",
                   users = folder.path() / "warpbook-master";
    fs::create_directories(dead / "inside");
    fs::create_directory(users);
    for (const fs::path& place : {folder.path().parent_path(), folder.path()})
        platform::run_tool({"env", "TMPDIR=" + place.string(), platform::program_path("warpbook"), "--version"});
    CHECK_FALSE(fs::exists(dead));
    CHECK(fs::exists(users));
}

}  // namespace
}  // namespace wb::test
