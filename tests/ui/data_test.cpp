// The Data panel, and files that are dropped on the window.
#include "launch/data/data_file.hpp"
#include "picture/image_section.hpp"
#include "support/kernels.hpp"
#include "support/ui_driver.hpp"

namespace wb::test {
namespace {

struct DataUser : UiDriver {
    const BufferTrace& buffer(size_t index) const { return book().pipeline.result()->traced.trace.buffers.at(index); }
    void fill(const std::string& name, const std::string& with) {
        click("Fill of " + name);
        click(with);
    }
    void enter(const std::string& control, const std::string& text) {
        click(control);
        press(ImGuiMod_Ctrl | ImGuiKey_A);
        type(text + "\n");
    }
    // As the canvas is given it.
    picture::Section image(size_t index) const {
        const launch::LaunchResultPointer result = book().pipeline.result();
        const auto memory = view::memory_view_of(result, result->traced, index);
        return picture::image_section(std::make_shared<picture::Colouring>(memory, view::ColourBy::Block, dark()),
                                      view::image_shape(*result, memory->buffer.spec).value(), false);
    }
    void check_blur_of(const launch::Pixels& pixels) const {
        const picture::Section shown = image(1);
        REQUIRE(shown.tiling.columns == pixels.width);
        REQUIRE(shown.tiling.count() == pixels.count());
        const auto width = static_cast<int>(pixels.width), height = static_cast<int>(pixels.height);
        int wrong = 0;
        for (int at = 0; at < width * height; ++at) {
            std::array<uint32_t, 3> sums{};
            uint32_t count = 0;
            for (int y = std::max(at / width - 1, 0); y <= std::min(at / width + 1, height - 1); ++y)
                for (int x = std::max(at % width - 1, 0); x <= std::min(at % width + 1, width - 1); ++x, ++count)
                    for (size_t c = 0; c < 3; ++c)
                        sums[c] += pixels.rgba(static_cast<size_t>(y) * pixels.width + static_cast<size_t>(x))[c];
            const picture::Colour blurred = 0xFF000000 | sums[2] / count << 16 | sums[1] / count << 8 | sums[0] / count;
            wrong += shown.painter->style(static_cast<uint64_t>(at)).fill != blurred ? 1 : 0;
        }
        CHECK(wrong == 0);
    }
};

TEST_CASE_FIXTURE(DataUser, "a picture is chosen and blurred, and undo brings back the one before") {
    click("Kernel");
    click("Blur a picture");
    const launch::Pixels sample = launch::find_file({}, "sample")->pixels;
    check_blur_of(sample);
    click("Data");
    fill("in", "A picture file…");
    choose_file(std::filesystem::absolute("data/pictures/corners.jpg"));
    CHECK(book().config().shape.grid == Dim3{2, 1});
    CHECK(book().pipeline.findings().empty());
    check_blur_of(launch::read_picture_file("data/pictures/corners.jpg").file->pixels);
    click("Halve it");
    CHECK(buffer(1).spec.extent == Dim3{48, 8});
    press(ImGuiKey_Escape);
    click("Undo");
    click("Undo");
    check_blur_of(sample);

    click("Too few blocks");
    const picture::Section partial = image(1);
    CHECK(partial.painter->style(79).mark == picture::Mark::Plain);
    CHECK(partial.painter->style(80).mark == picture::Mark::Never);
    CHECK(partial.painter->selection(80).number == 240);
    CHECK(partial.painter->item(242) == 80);
}

TEST_CASE_FIXTURE(DataUser, "a picture that is dropped on the first screen is blurred") {
    application->open("data/pictures/rgb.png");
    settle();
    CHECK(book().title() == "Blur a picture");
    CHECK(values_of(buffer(1)) == std::vector<double>{132, 10, 15, 132, 10, 15});
}

TEST_CASE_FIXTURE(DataUser, "buffers are filled from the menu, a list and a dropped table, with errors in place") {
    write(
        "__global__ void add(const int* a, const float* b, float* c, int n) {\n"
        "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n && threadIdx.y + blockIdx.y == 0) c[i] = a[i] + "
        "b[i]; }");
    click("Data");
    fill("b", "Random fractions");
    enter("Highest of b", "0.5");
    CHECK(std::ranges::max(values_of(buffer(1))) < 0.5);
    CHECK(std::ranges::max(values_of(buffer(1))) > 0.25);
    fill("a", "A list of numbers");
    enter("Numbers of a", "10 20.5");
    CHECK(state().data_panel.errors.at("a") == "'20.5' is not a whole number that fits in 32 bits.");
    enter("Numbers of a", "[10, 20 30]");
    CHECK(buffer(1).spec.cells() == 3);
    enter("Size of c", "n + 1");
    press(ImGuiKey_Escape);

    const platform::TemporaryFolder folder;
    platform::write_text(folder.path() / "Ragged.CSV", "1,2\n3\n");
    const launch::LaunchConfig before = book().config();
    application->open(folder.path() / "Ragged.CSV");
    CHECK(std::exchange(state().error_message, "").starts_with("Ragged.CSV, line 2:"));
    CHECK(book().config() == before);
    platform::write_text(folder.path() / "b.csv", "x;y;z\r\n0,5;1;2\r\n");
    application->open(folder.path() / "b.csv");
    settle();
    CHECK(values_of(buffer(2)) == std::vector<double>{10.5, 21, 32, 0});
    CHECK(book().pipeline.findings().empty());
}

}  // namespace
}  // namespace wb::test
