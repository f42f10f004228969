// Sizes as expressions, data in buffers, and the launch that follows it.
#include "launch/arguments.hpp"
#include "launch/data/data_file.hpp"
#include "launch/data/follow_data.hpp"
#include "support/exports.hpp"
#include "view/image_shape.hpp"
#include "workbook/link.hpp"
#include "workbook/workbook_file.hpp"

namespace wb::test {
namespace {

// "2x1: 1 2", or why it is refused.
std::string buffer_from(const std::string& text, Scalar type = Scalar::Float) try {
    const launch::ArgumentScope scope{{{{5, 2}, {32}}, "#define TILE 4\n", {{"n", 3}, {"x", 2}, {"less", -1}}},
                                      {2},
                                      {{"t.csv", launch::table_data("1,2\n3.0,300\n", "t.csv")}}};
    BufferTrace buffer{std::get<BufferSpec>(launch::parse_argument(
        text, {.name = "p", .form = signature::Parameter::Form::Pointer, .scalar = type}, scope))};
    std::string size = launch::size_text(buffer.spec.extent);
    if (buffer.spec.fill == Fill::None) return size;
    buffer.bytes.resize(buffer.spec.bytes());
    fill_cells(buffer.spec, buffer.bytes, 0, buffer.spec.cells());
    return fmt::format("{}: {}", size, fmt::join(values_of(buffer), " "));
} catch (const InputError& error) {
    return error.what();
}

TEST_CASE("a size is worked out from the parameters, the launch and the code's constants") {
    const std::map<std::string, std::string> sizes = {{"n*n*3", "27"},          {"n x n", "3x3"},
                                                      {"x x x", "2x2"},         {"8X4×n", "8x4x3"},
                                                      {"n - less", "4"},        {"(n+TILE-1)/TILE", "1"},
                                                      {"gridDim.x x n", "5x3"}, {"blockDim.x*gridDim.y", "64"},
                                                      {"1 << n x2", "8x2"},     {"", "2"}};
    for (const auto& [text, size] : sizes) CHECK(buffer_from("int[" + text + "]") == size);
    CHECK(buffer_from("uchar3[n x 2]") == "9x2");
    CHECK(buffer_from("int[m]").starts_with("A size cannot use 'm'."));
    CHECK(buffer_from("int[less]") == "The buffer p needs at least one cell.");
    for (const std::string size : {"n/0", "n*", "(n", "2.5", "1x2x3x4", "n n"})
        CHECK(buffer_from("int[" + size + "]").starts_with("'" + size + "' is not a size."));
}

TEST_CASE("a list or a table gives a buffer its cells and its shape") {
    CHECK(buffer_from("{1, 2.5f, 1/4}") == "3: 1 2.5 0.25");
    CHECK(buffer_from("int[n+1]={7, 8}") == "4: 7 8 0 0");
    CHECK(buffer_from("{{1, 2}, {3}}") == "2x2: 1 2 3 0");
    CHECK(buffer_from("int[1]={7, 8}").starts_with("The data has 2 numbers, and the size of p is 1."));
    CHECK(buffer_from("csv(t.csv)", Scalar::Int) == "2x2: 1 2 3 300");
    CHECK(buffer_from("uchar[]=csv(\"t.csv\")") == "t.csv, line 2: 300 does not fit in a cell of type uchar.");
    CHECK(buffer_from("int[5]=csv(t.csv)").starts_with("The data has 4 numbers"));
    CHECK(buffer_from("rgb(t.csv)").starts_with("Write csv(FILE) for a table"));
    // It exists, and is not read.
    CHECK(buffer_from("rgb(data/pictures/rgb.png)").starts_with("The file data/pictures/rgb.png is not part"));
}

struct FollowedLaunch {
    explicit FollowedLaunch(const std::string& name)
        : build(compiled(kKernels)), config(config_for(*build, {{1}, {32}})) {
        config.kernel = name;
        config.extent = {32};
    }
    launch::LaunchResultPointer run() const { return launch::Launcher().launch(build, config); }

    static constexpr const char* kKernels = R"(
        #define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y
        __global__ void grey(float* out, const float* in, int w, int h) {
            XY; if (x < w && y < h) out[y * w + x] = in[(y * w + x) * 3] + in[(y * w + x) * 3 + 2]; }
        __global__ void flip(const uchar4* in, uchar4* out, int cols, int rows) {
            XY; if (x < cols && y < rows) out[y * cols + x] = in[y * cols + cols - 1 - x]; }
        __global__ void copy(const char* in, char* out, int w, int h, int channels) {
            XY; for (int c = 0; x < w && y < h && c < channels; ++c) out[(y * w + x) * channels + c] = in[(y * w + x) * channels + c]; }
        __global__ void invert(const unsigned char* in, unsigned char* out, int n) {
            int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) out[i] = 255 - in[i]; }
        __global__ void product(const float* a, const float* b, float* out, int M, int N, int K) {
            XY; float s = 0; if (x >= N || y >= M) return;
            for (int i = 0; i < K; ++i) s += a[y * K + i] * b[i * N + x];
            out[y * N + x] = s; })";
    launch::BuildPointer build;
    launch::LaunchConfig config;
};

TEST_CASE("the sizes, the output and the grid follow a picture") {
    for (const auto& [kernel, asked, in, out] :
         std::vector<std::tuple<std::string, std::optional<uint32_t>, int, int>>{{"grey", {}, 3, 1},
                                                                                 {"flip", {}, 4, 4},
                                                                                 {"copy", {}, 3, 3},
                                                                                 {"copy", 1, 1, 1},
                                                                                 {"invert", {}, 1, 1},
                                                                                 {"invert", 3, 3, 3}}) {
        INFO(kernel);
        FollowedLaunch each(kernel);
        CHECK(launch::likely_input(each.config, *each.run(), true) == "in");
        launch::give_picture(each.config, *each.run(), "in", "sample", asked);
        const auto result = each.run();
        REQUIRE(result->ran());
        CHECK(summary_of(result->findings) == "");
        for (size_t i = 0; i < 2; ++i) {
            const BufferSpec& spec = result->traced.trace.buffers[i].spec;
            CHECK(view::image_shape(*result, spec) ==
                  view::ImageShape{96, 64, static_cast<uint32_t>(spec.name == "in" ? in : out), true});
            CHECK(result->traced.coverage[i].written == (spec.name == "in" ? 0 : spec.cells()));
        }
    }
}

TEST_CASE("an OpenCL launch follows a picture too") {
    launch::LaunchConfig config{
        .source = {"red.cl", R"(kernel void red(global const uchar* in, global uchar* out, int w, int h) {
        int x = get_global_id(0), y = get_global_id(1); if (x < w && y < h) out[y * w + x] = in[(y * w + x) * 4]; })"}};
    const launch::BuildPointer build = launch::build(compiler(), config.source, "");
    launch::give_picture(config, *launch::Launcher().launch(build, config), "in", "sample");
    CHECK(config.arguments.at("in") == "rgba(sample)");
    CHECK(config.shape == Shape{{6, 4}, {16, 16}});
}

TEST_CASE("the sizes of a product follow its two matrices") {
    FollowedLaunch product("product");
    launch::give_numbers(product.config, *product.run(), "a", "{{1, 2, 3}, {4, 5, 6}}");
    CHECK(summary_of(product.run()->findings) == "");
    CHECK(launch::likely_input(product.config, *product.run(), false) == "b");
    launch::give_numbers(product.config, *product.run(), "b", "{{1}, {10}, {100}}");
    const auto result = product.run();
    CHECK(summary_of(result->findings) == "");
    CHECK(values_of(result->traced.trace.buffers.at(2)) == std::vector<double>{321, 654});
}

TEST_CASE("a workbook and a link hold their data whole, and name no folder") {
    workbook::Slide slide = slide_of("blur.cu", {{1}, {1}}, {1});
    launch::LaunchConfig& config = slide.config;
    config.source.folder.clear();
    const auto give = [&](const std::string& name, const std::filesystem::path& file, const launch::SharedData& data) {
        config.arguments[name] =
            launch::FileFill{launch::add_file(config, file, data), data.file->pixels.channels}.text();
    };
    give("in", "/home/ana/año (1).png", launch::read_picture_file("data/pictures/alpha.png"));
    give("a", "/home/ana/t.csv", launch::table_data("x;y\n1,5;2\n", "t.csv"));
    give("b", "/home/eva/t.csv", launch::table_data("3", "t.csv"));
    CHECK(config.arguments["b"] == "csv(\"t 2.csv\")");
    const workbook::WorkbookFile book{slide, {slide, slide}};
    const std::string text = workbook_text(book);
    CHECK(text.find("format = 4") != std::string::npos);
    CHECK(text.find("home") == std::string::npos);
    CHECK(text.find("pixels =") == text.rfind("pixels ="));
    CHECK(workbook::parse_workbook(text, "") == book);
    CHECK(workbook::read_link(*workbook::fragment_of({.kind = workbook::Link::Kind::Code, .slide = slide})).slide ==
          slide);

    const workbook::WorkbookFile stored = workbook::read_workbook("data/formats/workbook-4-data.warpbook");
    CHECK(stored.list.at(0).config.files.at("two.png").file->pixels ==
          launch::read_picture_file("data/pictures/rgb.png").file->pixels);
    CHECK(stored.open.config.files.at("t.csv").file->table.values == std::vector<std::string>{"1.5", "2"});
}

}  // namespace
}  // namespace wb::test
