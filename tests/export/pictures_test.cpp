#include <doctest/doctest.h>
#include <fmt/format.h>
#include <plutovg.h>

#include "export/export_surface.hpp"
#include "support/exports.hpp"
#include "trace/limits.hpp"

namespace wb::test {
namespace {

const picture::Theme& theme() { return picture::Theme::light(); }

// How many pixels have each colour.
std::map<std::string, size_t> colours_in(const std::string& png) {
    plutovg_surface_t* image = plutovg_surface_load_from_image_data(png.data(), static_cast<int>(png.size()));
    REQUIRE(image != nullptr);
    CHECK(plutovg_surface_get_width(image) == 1920);
    CHECK(plutovg_surface_get_height(image) < 2400);
    std::map<uint32_t, size_t> pixels;
    const auto* data = reinterpret_cast<const uint32_t*>(plutovg_surface_get_data(image));
    for (int i = 0; i < 1920 * plutovg_surface_get_height(image); ++i) ++pixels[data[i] & 0xFFFFFF];
    plutovg_surface_destroy(image);
    std::map<std::string, size_t> named;
    for (const auto& [colour, number] : pixels) named[fmt::format("#{:06x}", colour)] = number;
    return named;
}

}  // namespace

TEST_CASE("An SVG has the launch line, the sentence, every cell and the legend") {
    const std::string svg = exported("a.svg", {slide_of("global_1d.cu", {{3}, {8}}, {20})});
    CHECK(count_matches(svg, "&#60;&#60;&#60;</tspan><tspan[^>]*>3<") == 1);
    CHECK(count_matches(svg, ">4 writes land past the end<") == 1);
    CHECK(count_matches(svg, ">out of bounds<") == 1);
    // Each count includes the legend's swatch.
    CHECK(count_matches(svg, "stroke-dasharray") == 4 + 1);
    for (const auto& [block, cells] : {std::pair(0U, 8), {1U, 8}, {2U, 4}})
        CHECK(count_matches(svg, "<rect[^>]* fill=\"" + exporting::css_colour(theme().category(block))) == cells + 1);
}

TEST_CASE("A PNG gives each block its share of the picture") {
    auto colours = colours_in(exported("a.PNG", {slide_of("global_1d_guarded.cu", {{2}, {512}}, {768})}));
    const auto share = [&](uint64_t block) {
        return static_cast<double>(colours[exporting::css_colour(theme().category(block))]);
    };
    CHECK(share(0) > 200'000);
    CHECK(share(0) / share(1) == doctest::Approx(2).epsilon(0.1));
}

TEST_CASE("One bad cell in 16 million is ringed, in a small file") {
    workbook::Slide slide{.config = {.source = {"k.cu", R"(__global__ void k(char* data) {
        int i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i != 9000001) data[i] = 1;
    })"},
                                     .shape = {{16384}, {1024}},
                                     .extent = {4096, 4096},
                                     .checks = false}};
    CHECK(colours_in(exported("a.png", {slide}))[exporting::css_colour(theme().unwritten)] > 0);
    const std::string svg = exported("a.svg", {slide});
    CHECK(count_matches(svg, "<rect[^>]* stroke=\"" + exporting::css_colour(theme().problem)) == 1);
    CHECK(svg.size() < 2'000'000);
}

TEST_CASE("A hidden answer stays hidden, and a slide's words stay text") {
    workbook::Slide slide = slide_of("global_1d.cu", {{3}, {8}}, {20});
    slide.view.hidden = true;
    slide.label = "<g>&\x01 é";
    const std::string svg = exported("a.svg", {slide});
    CHECK(count_matches(svg, "past the end|written|" + exporting::css_colour(theme().category(1))) == 0);
    CHECK(count_matches(svg, ">&#60;g&#62;&#38; é<") == 1);
}

TEST_CASE("A value that is longer than the least and the greatest still gets a label") {
    const workbook::Slide slide{
        .config = {.source = {"k.cu", "__global__ void k(float* a) { a[threadIdx.x] = threadIdx.x / 3.0f; }"},
                   .shape = {{1}, {4}},
                   .extent = {4}},
        .view = {.colour = view::ColourBy::Value}};
    CHECK(count_matches(exported("a.svg", {slide}), R"(>0\.(3333|6666)\d*<)") == 2);
}

TEST_CASE("An OpenCL picture speaks of work-groups, and shows text") {
    workbook::Slide slide = slide_of("opencl_greeting.cl", {{2}, {7}}, {14});
    CHECK(count_matches(exported("a.svg", {slide}), ">the work-group") == 1);
    slide.view.layout = view::Layout::OneArray;
    CHECK(count_matches(exported("a.svg", {slide}), ">&#39;l&#39;<") == 2);
}

TEST_CASE("A refused launch is a picture, and other failures are errors") {
    workbook::Slide slide = slide_of("one_block.cu", {{1}, {2048}}, {4});
    CHECK(count_matches(exported("a.svg", {slide}), ">CUDA refuses this launch.<") == 1);
    CHECK_THROWS_AS(exported("a.gif", {slide}), InputError);
    CHECK_THROWS_AS(exported("a.png", {}), InputError);
    CHECK_THROWS_AS(exported("no such folder/a.svg", {slide}), InputError);
    slide.config.source.text = "__global__ int broken";
    CHECK_THROWS_AS(exported("a.png", {slide}), InputError);
}

}  // namespace wb::test
