// The built-in course: every starter fails, every solution passes, and every typical wrong answer fails.
#include <doctest/doctest.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/validation.hpp"
#include "translations/languages.hpp"

namespace wb::test {
namespace {

TEST_CASE("the course is whole, in every language, and begins with clicks only") {
    const course::Pack& pack = course::built_in_pack();
    for (const std::string& fault : pack.faults) FAIL_CHECK(fault);
    REQUIRE(pack.lessons.size() >= 30);
    CHECK(std::ranges::none_of(std::span(pack.lessons).first(10), &course::Lesson::needs_code));
    for (const course::Lesson& lesson : pack.lessons) {
        INFO(lesson.name);
        CHECK(lesson.texts.size() == translations::language_codes().size());
        CHECK(lesson.text().hints.size() >= 2);
        if (lesson.needs_code())
            CHECK(std::distance(std::filesystem::directory_iterator(lesson.folder / "wrong"), {}) >= 2);
    }
    for (const course::Chapter& chapter : pack.chapters) CHECK(chapter.first < chapter.last);
}

TEST_CASE("every lesson is sound") {
    course::Validator validator;
    for (const course::Lesson& lesson : course::built_in_pack().lessons) {
        const std::vector<std::string> faults = validator.faults_of(course::built_in_pack(), lesson);
        CHECK_MESSAGE(faults.empty(), fmt::format("{}", fmt::join(faults, "\n")));
    }
}

}  // namespace
}  // namespace wb::test
