// Breakpoints stay with their lines as the code is edited.
#include "workbook/breakpoints.hpp"

#include <doctest/doctest.h>

namespace wb::test {
namespace {

TEST_CASE("a breakpoint follows its line through every kind of edit") {
    using Lines = std::set<uint32_t>;
    const auto after = [](const std::string& text, const std::string& name = "k.cu") {
        workbook::Breakpoints breakpoints;
        breakpoints.set({2, 4}, {"k.cu", "a;\nb; c;\nd;\ne;\n"});
        breakpoints.follow({name, text});
        return breakpoints.lines();
    };
    CHECK(after("new;\na;\nb; c;\nd;\ne;\n") == Lines{3, 5});
    CHECK(after("a;\nb; c;\n\nd;\ne;\n") == Lines{2, 5});
    CHECK(after("a;\nb; changed;\nd;\ne;\n") == Lines{2, 4});
    CHECK(after("a;\nb;\nc;\nd;\ne;\n") == Lines{2, 5});
    CHECK(after("a;b; c;\nd;\ne;\n") == Lines{1, 3});
    CHECK(after("a;\nd;\nb; c;\ne;\n") == Lines{3, 4});
    CHECK(after("a;\n{\n  b; c;\n  d;\n}\ne;\n") == Lines{3, 6});
    CHECK(after("a;\nd;\ne;\n") == Lines{3});
    CHECK(after("other;\ncode;\n").empty());
    CHECK(after("a;\nb; c;\nd;\ne;\n", "saved as.cu") == Lines{2, 4});
    CHECK(after("a;\nb; c;\nd;\ne;\nf;\n", "another.cu").empty());
}

}  // namespace
}  // namespace wb::test
