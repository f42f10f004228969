#include "picture/raster.hpp"

#include <array>

#include "platform/parallel.hpp"

namespace wb::picture {
namespace {

constexpr uint32_t kNearTexels = 32;
constexpr uint32_t kFewNear = 4;
constexpr uint32_t kBands = kPatchTexels / kNearTexels;

struct Sample {
    CellStyle style;
    uint64_t item = 0;
};

class Sampler {
public:
    Sampler(const Section& section, uint32_t level)
        : tiling_(section.tiling),
          painter_(*section.painter),
          side_(uint64_t{1} << level),
          thorough_(level > 0 && painter_.has_marks()),
          pitch_x_(static_cast<uint64_t>(tiling_.pitch_x().cells)),
          pitch_y_(static_cast<uint64_t>(tiling_.pitch_y().cells)),
          width_(pitch_x_ * tiling_.across),
          height_(pitch_y_ * tiling_.down()) {}

    std::optional<Sample> at(uint64_t texel_x, uint64_t texel_y) const {
        std::optional<Sample> worst;
        const uint64_t right = std::min((texel_x + 1) * side_, width_),
                       bottom = std::min((texel_y + 1) * side_, height_);
        for (uint64_t y = texel_y * side_; y < bottom; ++y)
            for (uint64_t x = texel_x * side_; x < right;) {
                // Most sections have one tile, and dividing would take most of their time.
                const TilePosition spot = tiling_.tiles == 1 ? TilePosition{0, 0, narrow(x), narrow(y)}
                                                             : TilePosition{narrow(x / pitch_x_), narrow(y / pitch_y_),
                                                                            narrow(x % pitch_x_), narrow(y % pitch_y_)};
                const uint64_t left = right - x;
                x += pitch_x_ - spot.x;
                const std::optional<uint64_t> first = tiling_.item(spot);
                if (!first) continue;
                if (!thorough_) return Sample{painter_.style(*first), *first};
                const uint64_t run = std::min({left, uint64_t{tiling_.columns - spot.x},
                                               tiling_.per_tile - (uint64_t{spot.y} * tiling_.columns + spot.x)});
                const uint64_t item = painter_.worst(*first, run);
                if (const CellStyle style = painter_.style(item); !worst || style.mark > worst->style.mark)
                    worst = {style, item};
            }
        return worst;
    }

private:
    static uint32_t narrow(uint64_t value) { return static_cast<uint32_t>(value); }

    const Tiling& tiling_;
    const Painter& painter_;
    uint64_t side_;
    bool thorough_;
    uint64_t pitch_x_, pitch_y_, width_, height_;
};

}  // namespace

Colour solid_colour(const CellStyle& style, const Theme& theme) {
    switch (style.mark) {
        case Mark::Plain:
            return style.fill;
        case Mark::Several:
            return theme.text;
        case Mark::Wrong:
        case Mark::Stray:
            return theme.problem;
        case Mark::Idle:
            return mix(theme.unwritten, style.fill, 0.2);
        default:
            return style.fill == kClear ? theme.unwritten : style.fill;
    }
}

Patch rasterise(const Section& section, PatchKey key, const Theme& theme) {
    const Sampler sampler(section, key.level);
    Patch patch{.texels = std::vector<Colour>(size_t{kPatchTexels} * kPatchTexels, kClear)};
    // For each neighbourhood and each bad mark, the items that have it.
    struct Near {
        uint32_t count = 0;
        uint64_t first = 0;
    };
    constexpr size_t kBadMarks = 4;
    std::array<std::array<Near, kBands * kBadMarks>, kBands> near{};
    platform::in_parallel(kBands, [&](size_t index) {
        const auto band = static_cast<uint32_t>(index);
        for (uint32_t y = band * kNearTexels; y < (band + 1) * kNearTexels; ++y)
            for (uint32_t x = 0; x < kPatchTexels; ++x) {
                const auto sample = sampler.at(uint64_t{key.x} * kPatchTexels + x, uint64_t{key.y} * kPatchTexels + y);
                if (!sample) continue;
                patch.texels[y * kPatchTexels + x] = solid_colour(sample->style, theme);
                if (sample->style.mark < Mark::Never) continue;
                Near& alike = near[band][x / kNearTexels * kBadMarks + static_cast<size_t>(sample->style.mark) -
                                         static_cast<size_t>(Mark::Never)];
                if (alike.count++ == 0) alike.first = sample->item;
            }
    });
    for (size_t mark = 0; mark < kBadMarks; ++mark) {
        Near rest;
        for (const auto& band : near)
            for (size_t i = mark; i < band.size(); i += kBadMarks) {
                const Near& alike = band[i];
                if (alike.count > kFewNear)
                    rest = {rest.count + alike.count, rest.count == 0 ? alike.first : rest.first};
                else if (alike.count != 0)
                    patch.lonely.push_back(alike.first);
            }
        // A sliver, such as the tail that a grid rounded down leaves, is as easy to miss as a dot.
        if (rest.count != 0 && rest.count <= kPatchTexels) patch.lonely.push_back(rest.first);
    }
    return patch;
}

}  // namespace wb::picture
