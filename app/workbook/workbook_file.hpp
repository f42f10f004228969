// A .warpbook file: the code, launch, view and step that were open, and a teacher's list of launches.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "workbook/slide.hpp"

namespace wb::workbook {

inline constexpr std::string_view kWorkbookExtension = ".warpbook";

struct WorkbookFile {
    Slide open;
    std::vector<Slide> list;

    bool operator==(const WorkbookFile&) const = default;
};

// Throws InputError. Files that the code includes are looked for beside the workbook.
WorkbookFile read_workbook(const std::filesystem::path& file);
std::string workbook_text(const WorkbookFile& contents);

}  // namespace wb::workbook
