#include "support/exports.hpp"

#include <re2/re2.h>

#include <fstream>
#include <iterator>

#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"

namespace wb::test {

workbook::Slide slide_of(const std::string& kernel, Shape shape, Dim3 extent) {
    return {.config = {.source = launch::read_source("../kernels/" + kernel), .shape = shape, .extent = extent}};
}

workbook::Slide product_slide(const std::string& kernel) {
    return {.config = {launch::read_source("data/export/product.cu"),
                       kernel,
                       {{2, 2}, {4, 4}},
                       {8, 8},
                       {{"a", "int[8x8]=iota"}, {"b", "int[8x8]=iota"}, {"c", "int[8x8]"}, {"n", "8"}}}};
}

workbook::Slide reduction_slide() {
    workbook::Slide slide = slide_of("reduce.cu", {{1}, {64}}, {64});
    slide.config.arguments = {{"in", "int[64]=iota"}, {"total", "int[1]=0"}};
    return slide;
}

std::string words_in(std::string svg) {
    RE2::GlobalReplace(&svg, "<[^>]*>", "");
    return svg;
}

int count_matches(std::string_view text, const std::string& pattern) {
    int found = 0;
    for (const RE2 compiled(pattern); RE2::FindAndConsume(&text, compiled);) ++found;
    return found;
}

std::string exported(const std::string& name, const std::vector<workbook::Slide>& slides, size_t current) {
    const platform::TemporaryFolder folder;
    exporting::write(folder.path() / name, slides, current, picture::Theme::light());
    std::ifstream in(folder.path() / name, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

std::vector<ProgramCase> program_cases() {
    const auto slide = [](const std::string& file, const std::string& kernel, Shape shape,
                          std::map<std::string, std::string> arguments) {
        return workbook::Slide{
            .config = {launch::read_source("data/export/" + file), kernel, shape, {4}, std::move(arguments)}};
    };
    const BufferSpec random{.constant = 7, .low = -5, .high = 5},
        fractions{.fill = Fill::Fractions, .constant = 3, .low = 1, .high = 2};
    const auto fraction = static_cast<float>(random_cell(fractions, 0));
    return {{slide("parameters.cu", "demo::mix<float>", {{1}, {2}},
                   {{"out", "float[4]"},
                    {"rows", "{{0, 1}, {2, 3}}"},
                    {"pairs", "float[4]=0.5"},
                    {"scale", "{2, 0.25f}"},
                    {"none", "0"},
                    {"big", "-9223372036854775808"},
                    {"on", "true"},
                    {"noise", "long[2]=random(-5,5,7)"}}),
             "out:\n2.75 6.75 0 0\nrows:\n0 1\n2 3\npairs:\n0.5 0.5 0.5 0.5\nnoise:\n" +
                 fmt::format("{} {}\n", random_cell(random, 0), random_cell(random, 1))},
            {slide("filter.cu", "", {{1}, {1}},
                   {{"in", "float[1]=random(1.0,2,3)"}, {"out", "int[1]"}, {"F", "{0, 1024}"}, {"offsets", "5"}}),
             fmt::format("in:\n{:.9g}\nout:\n{}\n", fraction, static_cast<int>(fraction * 1024 + 5))},
            {slide("homework.cu", "", {{2}, {2}}, {{"data", "int[4]=iota"}}), "data:\n11 10 13 12\n"}};
}

void build_exported(const workbook::Slide& slide, const std::filesystem::path& folder) {
    if (!compile::has_nvcc()) skip_without_tool("nvcc is not installed");
    platform::write_text(folder / "launch.cu", exported("launch.cu", {slide}));
    std::vector<std::string> command = compile::Toolchain::find().nvcc_command();
    command.emplace_back("launch.cu");
    const platform::ProcessResult built = platform::run_tool(command, folder);
    REQUIRE_MESSAGE(built.status == 0, built.errors);
}

}  // namespace wb::test
