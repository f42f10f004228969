// A CSV file as rows of fields, before any of them is taken for a number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wb::launch {

struct CsvRow {
    uint32_t line = 0;
    std::vector<std::string> fields;  // without their quotes and outer spaces. The last is not empty
};

struct CsvRows {
    char separator = ',';  // a space stands for any run of them
    std::vector<CsvRow> rows;
};

// Empty rows, and lines that start with #, are left out. Throws InputError.
CsvRows split_csv(std::string_view text, const std::string& name);

[[noreturn]] void refuse_csv(const std::string& name, uint32_t line, const std::string& why);

}  // namespace wb::launch
