#include "picture/projection.hpp"
#include "picture/raster.hpp"
#include "picture/scenes.hpp"
#include "support/kernels.hpp"

namespace wb::test {
namespace {

using picture::ColourBy;
using picture::Mark;
using picture::Theme;

picture::ColouringPointer colouring_of(const launch::LaunchResultPointer& result, ColourBy by = ColourBy::Block) {
    return std::make_shared<picture::Colouring>(view::memory_view_of(result, result->traced, 0), by, Theme::dark());
}

constexpr picture::SizeInEms kRoom{40, 24};

TEST_CASE("text is readable on its background, and labels on every cell") {
    constexpr double kReadable = 4.5;
    for (const Theme* t : {&Theme::dark(), &Theme::light()}) {
        for (const picture::Colour ground : {t->background, t->panel, t->control, t->well, t->problem_fill})
            for (const picture::Colour ink :
                 {t->text, t->muted, t->accent, t->problem, t->keyword, t->literal, t->grid, t->block})
                CHECK(picture::contrast(ink, ground) >= kReadable);
        for (int i = 0; i <= 21; ++i)
            for (const picture::Colour fill : {t->category(static_cast<uint64_t>(i)), t->along_ramp(i / 21.0)})
                CHECK(picture::contrast(picture::ink_on(fill), fill) >= kReadable);
    }
}

TEST_CASE("neighbouring blocks differ in colour, whatever the grid's width") {
    const auto build = compiled("__global__ void k(int* d) {}");
    for (uint32_t width = 2; width <= 22; ++width) {
        const auto colouring = colouring_of(launched(build, {{width, 7, 2}, {1}}));
        for (const uint32_t step : {1U, width, width * 7}) CHECK(colouring->of_thread(0) != colouring->of_thread(step));
    }
}

TEST_CASE("each kind of trouble has its own mark, and a thread has one colour in both grids") {
    const auto colouring = colouring_of(ran("__global__ void k(int* d) { const int to[] = {-2, 0, 0, 1, 9}; if "
                                            "(threadIdx.x < 5) d[to[threadIdx.x]] = 1; }",
                                            {{1}, {6}, {"int[3]"}}),
                                        ColourBy::Thread);
    const picture::Scene memory = picture::memory_scene(colouring, false, kRoom),
                         threads = picture::thread_scene(colouring, kRoom);
    REQUIRE(memory.sections.size() == 3);
    CHECK(memory.sections[0].painter->labels(0).main == "[-2]");
    CHECK(memory.sections[2].painter->style(0).mark == Mark::Stray);
    const picture::Painter &cells = *memory.sections[1].painter, &writers = *threads.sections[0].painter;
    CHECK(cells.style(0).mark == Mark::Several);
    CHECK(cells.style(0).earlier == writers.style(1).fill);
    CHECK(cells.style(1).fill == writers.style(3).fill);
    CHECK(cells.style(2).mark == Mark::Never);
    CHECK(writers.style(0).mark == Mark::Stray);
    CHECK(writers.style(5).mark == Mark::Idle);
}

TEST_CASE("one bad cell in a million shows at every zoom, in any layout") {
    const auto build = compiled(
        "__global__ void k(int* d) { int i = blockIdx.x * blockDim.x + threadIdx.x; d[i == 777777 ? 123457 : i] = i; "
        "}");
    for (const char* buffer : {"int[1048576]", "int[1024x1024]", "int[128x128x64]"}) {
        const picture::Scene scene =
            picture::memory_scene(colouring_of(launched(build, {{4096}, {256}, {buffer}})), false, kRoom);
        for (const uint32_t level : {3U, 6U}) {
            const picture::Patch patch = picture::rasterise(scene.sections[0], {level}, Theme::dark());
            CHECK(std::ranges::count(patch.texels, Theme::dark().unwritten) == 1);
            CHECK(std::ranges::is_permutation(patch.lonely, std::vector<uint64_t>{123457, 777777}));
        }
    }
}

TEST_CASE("a short tail of unwritten cells gets a ring, and a large region needs none") {
    const auto build = compiled("__global__ void k(int* d) { d[blockIdx.x * blockDim.x + threadIdx.x] = 1; }");
    const auto ringed = [&](const char* buffer) {
        const picture::Scene scene =
            picture::memory_scene(colouring_of(launched(build, {{100}, {256}, {buffer}})), false, kRoom);
        return picture::rasterise(scene.sections[0], {}, Theme::dark()).lonely;
    };
    CHECK(ringed("int[25664]") == std::vector<uint64_t>{25600});
    CHECK(ringed("int[32768]").empty());
}

TEST_CASE("an image that reaches far beyond the view is cropped, so its cells stay under their numbers") {
    const picture::Section section{.tiling = {.per_tile = 256, .columns = 16}};
    const picture::Projection p(section, {100, 100}, {32, 16}, 42, {0, 0, 1920, 1080});
    const auto [box, part] = p.crop({100, 100, 32.0 * picture::kPatchTexels, 16.0 * picture::kPatchTexels});
    REQUIRE(part.width < 1);
    CHECK(box.width / (part.width * picture::kPatchTexels) == doctest::Approx(p.x.cell));
    CHECK(box.height / (part.height * picture::kPatchTexels) == doctest::Approx(p.y.cell));
}

TEST_CASE("every item has one place, and a scene fits its room") {
    const auto build = compiled("__global__ void k(int* d) {}");
    for (const TestLaunch& call : {TestLaunch{{5}, {70}, {"int[333]"}}, TestLaunch{{3, 2}, {5, 4}, {"int[15x8]"}},
                                   TestLaunch{{2, 3, 4}, {3, 2, 2}, {"int[6x5x7]"}}}) {
        const auto colouring = colouring_of(launched(build, call));
        for (const picture::Scene& scene :
             {picture::memory_scene(colouring, true, kRoom), picture::thread_scene(colouring, kRoom)}) {
            const picture::SizeInEms extent = scene.extent(scene.fit(kRoom));
            CHECK(extent.width <= kRoom.width + 1e-9);
            CHECK(extent.height <= kRoom.height + 1e-9);
            for (const picture::Section& section : scene.sections)
                for (uint64_t i = 0; i < section.tiling.count(); ++i)
                    REQUIRE(section.tiling.item(section.tiling.spot(i)) == i);
        }
    }
}

}  // namespace
}  // namespace wb::test
