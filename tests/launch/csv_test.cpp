#include <doctest/doctest.h>

#include "launch/data/data_file.hpp"
#include "platform/system.hpp"
#include "text/encoding.hpp"

namespace wb::test {
namespace {

// "2x1: 1 2", or why it is refused.
std::string csv_reading(const std::string& text) try {
    const launch::NumberTable table = launch::read_csv(text, "t.csv");
    return fmt::format("{}x{}: {}", table.extent().x, table.extent().y, fmt::join(table.values, " "));
} catch (const InputError& error) {
    return error.what();
}

TEST_CASE("a table reads the same however a spreadsheet or a script wrote it") {
    for (const char* text :
         {"1.5,-2\n3,4000\n", "1.5, -2\n\n3, 4000", "a,b\n1.5,-2\n3,4000\n",
          "My results; 2024\n\nx,y\n1.5,-2\n3,4000\n", "x;y\n1,5;-2\n3;4.000\n", "1.5\t-2\n3\t4000\n",
          "  1.5   -2\n  3   4000\n", "# a, 1\n1.5,-2,,\n,,,\n3,4000,,\n",
          "\"a,\n\"\"b\"\"\",c\n\"1.5\",\"-2\"\n3,\"4,000\"\n", "\"1,5\",-2\n3,4 000\n", "sep=;\n1.5;−2\n+3;4000\n",
          ",0,1\n0,1.5,-2\n1,3,4000\n", "name,a,b,kind\nAna,1.5,-2,x\nÉva,3,4000,y\n"}) {
        CAPTURE(text);
        CHECK(csv_reading(text) == "2x2: 1.5 -2 3 4000");
    }
    CHECK(csv_reading("x\n1\n2e3\nnan\n") == "3x1: 1 2e3 nan");
    CHECK(csv_reading("1,2,3") == "3x1: 1 2 3");
}

TEST_CASE("a table that is unclear is refused with its line") {
    const std::map<std::string, std::string> refusals = {
        {"", "t.csv has no row of numbers."},
        {"a,b\n", "t.csv has no row of numbers."},
        {"1,2\n\n3\n", "t.csv, line 3: Every row must have as many values as line 1, which has 2. This one has 1."},
        {"1,2,3\n4,,6\n", "t.csv, line 2: A value is missing."},
        {"1,2x\n3,4\n", "t.csv, line 1: '2x' is not a number."},
        {"1\n#N/A\n3\n", "t.csv, line 2: '#N/A' is not a number."},
        {"1,2\nTotal,2\n", "t.csv, line 2: 'Total' is not a number."},
        {"1;1.234\n", "t.csv, line 1: The mark in 1.234 could separate decimals or thousands."},
        {"1,5;2\n2.5;3\n", "t.csv, line 2: '2.5' does not use the same decimal mark"},
        {"price\n1,5\n2,25\n", "t.csv, line 2: 1,5 could be one number or two."},
        {"1,\"2\n", "t.csv, line 1: A quotation mark opens here"}};
    for (const auto& [text, start] : refusals) CHECK(csv_reading(text).substr(0, start.size()) == start);
}

TEST_CASE("a table's file may have any encoding and line ends") {
    const platform::TemporaryFolder folder;
    using Encoding = TextForm::Encoding;
    for (const Encoding encoding : {Encoding::Utf8WithMark, Encoding::Utf16LittleEndian, Encoding::Utf16BigEndian}) {
        platform::write_text(folder.path() / "mis años.CSV", encode("1,2\n3,4\n", {encoding, true}));
        CHECK(launch::read_table_file(folder.path() / "mis años.CSV") == launch::table_data("1,2\n3,4\n", ""));
    }
}

}  // namespace
}  // namespace wb::test
