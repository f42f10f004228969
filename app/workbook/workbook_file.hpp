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

// Throws InputError. Files that the code includes are looked for beside the workbook, unless it names their folder.
WorkbookFile read_workbook(const std::filesystem::path& file);
// The same for one that is no file, which may name no folder. Messages call it `name`.
WorkbookFile parse_workbook(std::string_view text, const std::string& name);
// Only a draft names folders. A workbook goes to other computers, and should not tell them about this one.
enum class Folders : uint8_t { LeftOut, Named };
std::string workbook_text(const WorkbookFile& contents, Folders folders = Folders::LeftOut);

}  // namespace wb::workbook
