#include "launch/data/pixels.hpp"

#include "launch/data/picture_decoder.hpp"
#include "launch/data/picture_header.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"

namespace wb::launch {
namespace {

using Rgba = std::array<uint8_t, 4>;
constexpr uint32_t kFull = 255;

uint32_t shrunk_side(uint32_t side, uint32_t factor) { return std::max(side / factor, 1U); }

// Each pixel is the mean of a square of those that `at(x, y)` gives, weighted by their opacity.
Pixels averaged(uint32_t width, uint32_t height, uint32_t factor, auto&& at) {
    Pixels made{shrunk_side(width, factor), shrunk_side(height, factor), 4};
    const uint32_t across = std::min(factor, width), down = std::min(factor, height);
    const auto mean = [](uint64_t sum, uint64_t count) { return static_cast<char>((sum + count / 2) / count); };
    for (uint32_t y = 0; y < made.height; ++y)
        for (uint32_t x = 0; x < made.width; ++x) {
            std::array<uint64_t, 4> sums{};
            for (uint32_t i = 0; i < across * down; ++i) {
                const Rgba pixel = at(x * factor + i % across, y * factor + i / across);
                for (size_t c = 0; c < 3; ++c) sums[c] += uint64_t{pixel[c]} * pixel[3];
                sums[3] += pixel[3];
            }
            for (size_t c = 0; c < 3; ++c) made.bytes += mean(sums[c], std::max<uint64_t>(sums[3], 1));
            made.bytes += mean(sums[3], uint64_t{across} * down);
        }
    return made;
}

Pixels with_fewest_channels(const Pixels& pixels) {
    Pixels made{pixels.width, pixels.height, 1};
    for (size_t i = 0; i < pixels.count(); ++i) {
        const auto [red, green, blue, alpha] = pixels.rgba(i);
        made.channels = std::max(made.channels, alpha != kFull ? 4U : red != green || green != blue ? 3U : 1U);
    }
    for (size_t i = 0; i < pixels.count(); ++i) made.bytes.append(pixels.bytes, i * pixels.channels, made.channels);
    return made;
}

}  // namespace

Rgba Pixels::rgba(size_t pixel) const {
    const auto at = [&](size_t c) { return static_cast<uint8_t>(bytes[pixel * channels + (channels == 1 ? 0 : c)]); };
    return {at(0), at(1), at(2), channels == 4 ? at(3) : uint8_t{kFull}};
}

ReadPicture read_picture(std::string_view bytes, const std::string& name) {
    const std::optional<PictureHeader> header = picture_header(bytes);
    if (!header) throw InputError(tr("{} is not a PNG or JPEG picture. Save it as one of those, and try again.", name));
    if (uint64_t{header->width} * header->height > kMaxDecodedPixels)
        throw InputError(tr("{} has {} × {} pixels, and the limit is {} pixels.", name, header->width, header->height,
                            format_count(kMaxDecodedPixels)));
    const DecodedPicture decoded = header->width != 0 && header->height != 0 ? decode_picture(bytes) : DecodedPicture{};
    if (!decoded.rgba) throw InputError(tr("The picture {} is damaged, or a part of it is missing.", name));

    const uint32_t way = header->orientation;
    const bool turned = way >= 5 && way <= 8, from_right = way == 2 || way == 3 || way == 7 || way == 8,
               from_bottom = way == 3 || way == 4 || way == 6 || way == 7;
    const auto upright = [&](uint32_t x, uint32_t y) {
        if (turned) std::swap(x, y);
        const size_t row = from_bottom ? decoded.height - 1 - y : y, column = from_right ? decoded.width - 1 - x : x;
        const uint8_t* pixel = decoded.rgba.get() + (row * decoded.width + column) * 4;
        return Rgba{pixel[0], pixel[1], pixel[2], pixel[3]};
    };
    const uint32_t width = turned ? decoded.height : decoded.width, height = turned ? decoded.width : decoded.height;
    uint32_t factor = 1;
    while (shrunk_side(width, factor) * shrunk_side(height, factor) > kMaxPixels) ++factor;
    return {with_fewest_channels(averaged(width, height, factor, upright)), factor};
}

Pixels halved(const Pixels& pixels) {
    const auto at = [&](uint32_t x, uint32_t y) { return pixels.rgba(size_t{y} * pixels.width + x); };
    return with_fewest_channels(averaged(pixels.width, pixels.height, 2, at));
}

Bytes picture_cells(const Pixels& pixels, uint32_t channels, Scalar type) {
    Bytes cells(pixels.count() * channels * size_of(type));
    visit_scalar(type, [&]<class T>(T) {
        for (size_t i = 0; i < pixels.count(); ++i) {
            const Rgba pixel = pixels.rgba(i);
            std::array<uint32_t, 4> levels = {pixel[0], pixel[1], pixel[2], pixel[3]};
            for (size_t c = 0; channels != 4 && c < 3; ++c)
                levels[c] = (levels[c] * levels[3] + kFull * (kFull - levels[3]) + kFull / 2) / kFull;
            // The weights of ITU-R BT.601, which OpenCV and Pillow use too.
            if (channels == 1) levels[0] = (299 * levels[0] + 587 * levels[1] + 114 * levels[2] + 500) / 1000;
            for (size_t c = 0; c < channels; ++c) {
                T level = static_cast<T>(levels[c]);
                if constexpr (std::is_floating_point_v<T>) level /= kFull;
                write_as(&cells[(i * channels + c) * sizeof(T)], level);
            }
        }
    });
    return cells;
}

}  // namespace wb::launch
