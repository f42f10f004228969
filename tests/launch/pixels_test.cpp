#include <doctest/doctest.h>

#include "launch/data/data_file.hpp"
#include "platform/system.hpp"

namespace wb::test {
namespace {

std::string picture_file(const std::string& name) {
    return platform::read_bytes("data/pictures/" + name, launch::kMaxPictureBytes);
}

std::vector<int> levels_in(const std::string& name, uint32_t channels) {
    std::vector<int> levels;
    for (const std::byte b :
         launch::picture_cells(launch::read_picture(picture_file(name), name).pixels, channels, Scalar::UChar))
        levels.push_back(static_cast<int>(b));
    return levels;
}

TEST_CASE("every kind of PNG gives grey, RGB or RGBA cells") {
    for (const char* name : {"rgb.png", "palette.png", "deep.png"}) {
        CAPTURE(name);
        CHECK(levels_in(name, 1) == std::vector{76, 18});
        CHECK(levels_in(name, 3) == std::vector{255, 0, 0, 10, 20, 30});
        CHECK(levels_in(name, 4) == std::vector{255, 0, 0, 255, 10, 20, 30, 255});
    }
    CHECK(levels_in("grey.png", 1) == std::vector{7, 200});
    CHECK(levels_in("grey.png", 3) == std::vector{7, 7, 7, 200, 200, 200});
    CHECK(levels_in("alpha.png", 4) == std::vector{10, 20, 30, 255, 255, 0, 0, 128, 0, 0, 0, 0});
    CHECK(levels_in("alpha.png", 3) == std::vector{10, 20, 30, 255, 127, 127, 255, 255, 255});
    const Bytes reals = launch::picture_cells({1, 1, 1, "\x33"}, 1, Scalar::Float);
    CHECK(read_as<float>(reals.data()) == 0.2F);
}

TEST_CASE("a photo is turned as its camera was held") {
    using namespace std::string_literals;
    // Its corners, in reading order, are red, green, blue and white.
    const std::array expected = {"RGBW", "GRWB", "WBGR", "BWRG", "RBGW", "BRWG", "WGBR", "GWRB"};
    for (size_t way = 1; way <= expected.size(); ++way) {
        const std::string exif = "\xFF\xE1\0\x22"s + "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
                                 static_cast<char>(way) + std::string(6, '\0');
        const launch::Pixels p = launch::read_picture(picture_file("corners.jpg").insert(2, exif), "").pixels;
        CHECK(p.width == (way <= 4 ? 32 : 16));
        std::string corners;
        for (const size_t pixel : {size_t{0}, size_t{p.width} - 1, p.count() - p.width, p.count() - 1}) {
            const auto [red, green, blue, alpha] = p.rgba(pixel);
            corners += red > 128 && blue > 128 ? 'W' : red > 128 ? 'R' : green > 128 ? 'G' : 'B';
        }
        CHECK(corners == expected[way - 1]);
    }
}

TEST_CASE("a large picture is scaled down, and says so") {
    const launch::SharedData data = launch::read_picture_file("data/pictures/wide.png");
    CHECK(data.file->extent() == Dim3{1100, 250});
    CHECK(data.file->pixels.bytes.substr(549, 2) == std::string("\0\xFF", 2));
    CHECK(launch::changes_made(*data.file).ends_with("scaled down to 1100 × 250."));
}

TEST_CASE("a file that is no whole picture, or is past the limit, is refused") {
    const auto refusal = [](const std::string& bytes) -> std::string {
        try {
            launch::read_picture(bytes, "p");
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    };
    CHECK(refusal("GIF89a").starts_with("p is not a PNG or JPEG picture."));
    for (const char* name : {"rgb.png", "corners.jpg"}) {
        const std::string whole = picture_file(name);
        for (size_t size = 4; size + 16 < whole.size(); ++size)
            CHECK(refusal(whole.substr(0, size)) == "The picture p is damaged, or a part of it is missing.");
    }
    CHECK(refusal(picture_file("rgb.png").replace(16, 1, "\x10")).starts_with("p has 268435458 × 1 pixels"));
}

}  // namespace
}  // namespace wb::test
