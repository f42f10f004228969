#include "picture/theme.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "platform/system.hpp"
#include "platform/toml_table.hpp"
#include "text/text.hpp"

namespace wb::picture {
namespace {

constexpr int kFormat = 1;
constexpr Colour kBlack = 0xFF000000, kWhite = 0xFFFFFFFF;

double channel(Colour colour, int index) { return colour >> 8 * index & 0xFF; }

double luminance(Colour colour) {
    const auto linear = [&](int index) {
        const double value = channel(colour, index) / 255;
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2);
}

Theme read_theme(const std::string& name) {
    const auto file = platform::TomlTable::read(platform::data_path("themes/" + name + ".toml"), kFormat);
    const auto parse = [&](std::string_view key, const std::string& text) {
        uint32_t rgb = 0;
        if (text.size() != 7 || std::from_chars(&text[1], &text[7], rgb, 16).ptr != &text[7])
            file.fail(key, tr("must look like #56b4e9"));
        return kBlack | rgb >> 16 | (rgb & 0xFF00) | (rgb & 0xFF) << 16;
    };
    const auto one = [&](std::string_view key) { return parse(key, file.text(key)); };
    const auto list = [&](std::string_view key) {
        std::vector<Colour> colours;
        for (const std::string& text : file.texts(key)) colours.push_back(parse(key, text));
        if (colours.size() < 2) file.fail(key, tr("needs at least two colours"));
        return colours;
    };
    return {one("background"),  one("panel"),        one("control"), one("control_hover"), one("well"),
            one("border"),      one("text"),         one("muted"),   one("accent"),        one("accent_fill"),
            one("problem"),     one("problem_fill"), one("good"),    one("good_fill"),     one("unwritten"),
            one("hatch"),       one("keyword"),      one("literal"), one("grid"),          one("block"),
            list("categories"), list("ramp")};
}

}  // namespace

Colour mix(Colour from, Colour to, double amount) {
    const auto part = static_cast<uint32_t>(amount * 256);
    const auto pairs = [&](int shift) {
        return ((from >> shift & 0xFF00FF) * (256 - part) + (to >> shift & 0xFF00FF) * part) >> 8 & 0xFF00FF;
    };
    return pairs(0) | pairs(8) << 8;
}

Colour faded(Colour colour, double opacity) {
    return (colour & 0xFFFFFF) | static_cast<uint32_t>(channel(colour, 3) * opacity) << 24;
}

double contrast(Colour a, Colour b) {
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

Colour ink_on(Colour fill) {
    constexpr double kEqualContrast = 0.179;
    return luminance(fill) > kEqualContrast ? kBlack : kWhite;
}

Colour Theme::category(uint64_t number) const {
    const Colour hue = categories[number % categories.size()];
    const uint64_t round = number / categories.size() % 3;
    return round == 0 ? hue : round == 1 ? mix(hue, kWhite, 0.42) : mix(hue, kBlack, 0.2);
}

Colour Theme::along_ramp(double fraction) const {
    const double at = (fraction > 0 ? std::min(fraction, 1.0) : 0) * static_cast<double>(ramp.size() - 1);
    const size_t below = std::min(static_cast<size_t>(at), ramp.size() - 2);
    return mix(ramp[below], ramp[below + 1], at - static_cast<double>(below));
}

const Theme& Theme::dark() {
    static const Theme theme = read_theme("dark");
    return theme;
}

const Theme& Theme::light() {
    static const Theme theme = read_theme("light");
    return theme;
}

}  // namespace wb::picture
