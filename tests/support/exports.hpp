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
// Of 8 × 8 matrices that hold their indices. `kernel` is one of data/export/product.cu.
workbook::Slide product_slide(const std::string& kernel);
// One block adds up 0 to 63.
workbook::Slide reduction_slide();
// The bytes of the file, in the light theme.
std::string exported(const std::string& name, const std::vector<workbook::Slide>& slides, size_t current = 0);
// A line for each piece of text in an SVG.
std::string words_in(std::string svg);
int count_matches(std::string_view text, const std::string& pattern);

// Launches whose programs must print `printed`: parameters of every kind, and files that are whole programs.
struct ProgramCase {
    workbook::Slide slide;
    std::string printed;
};
std::vector<ProgramCase> program_cases();
// Leaves a.out in `folder`. Skips without nvcc.
void build_exported(const workbook::Slide& slide, const std::filesystem::path& folder);

}  // namespace wb::test
