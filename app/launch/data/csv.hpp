// The numbers of a CSV file, as spreadsheets and scripts write one. What could be read in two ways is refused.
#pragma once

#include <string>
#include <vector>

#include "trace/geometry.hpp"

namespace wb::launch {

inline constexpr uint32_t kMaxCsvBytes = 8 << 20, kMaxCsvValues = 1 << 20;

struct NumberTable {
    std::vector<std::string> values;  // row by row, each with a decimal point and no thousands marks
    std::vector<uint32_t> lines;      // of each row, in the file
    uint32_t columns = 0;
    uint32_t skipped_rows = 0, skipped_columns = 0;  // of headings, and of labels

    // A single row or column has one dimension.
    Dim3 extent() const {
        const auto rows = static_cast<uint32_t>(lines.size());
        return columns == 1 ? Dim3{rows} : Dim3{columns, rows};
    }
};

// Throws InputError, which gives `name` and the line.
NumberTable read_csv(std::string_view text, const std::string& name);

}  // namespace wb::launch
