// Slides for the tests of exporting, and the files that they make.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "export/export.hpp"
#include "support/kernels.hpp"

namespace wb::test {

// `kernel` is a file in kernels/.
workbook::Slide slide_of(const std::string& kernel, Shape shape, Dim3 extent);
// The bytes of the file, in the light theme.
std::string exported(const std::string& name, const std::vector<workbook::Slide>& slides, size_t current = 0);

// Launches whose programs must print `printed`: parameters of every kind, and files that are whole programs.
struct ProgramCase {
    workbook::Slide slide;
    std::string printed;
};
std::vector<ProgramCase> program_cases();
// Leaves a.out in `folder`. Skips without nvcc.
void build_exported(const workbook::Slide& slide, const std::filesystem::path& folder);

}  // namespace wb::test
