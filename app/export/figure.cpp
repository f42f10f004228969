#include "export/figure.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "export/section_image.hpp"
#include "picture/headline.hpp"
#include "picture/scene_renderer.hpp"
#include "picture/scenes.hpp"
#include "text/text.hpp"

namespace wb::exporting {
namespace {

constexpr double kMargin = 1.75 * kEm, kInnerWidth = kPageWidth - 2 * kMargin;

// The window gives a refusal's reason on a card of its own.
std::string sentence_of(const LaunchedSlide& shown) {
    const launch::LaunchResult& result = *shown.result;
    const std::string& reason =
        result.status == launch::LaunchResult::Status::LaunchError ? result.illegal.limit : result.refusal;
    return picture::headline(result, shown.display) + (result.ran() || reason.empty() ? "" : " " + reason);
}

std::vector<TextSpan> stressed(std::string_view text, const picture::Theme& theme) {
    std::vector<TextSpan> runs;
    for (size_t end = 0; end != std::string_view::npos; text.remove_prefix(std::min(end + 2, text.size()))) {
        end = text.find("**");
        runs.push_back(
            {std::string(text.substr(0, end)), Face::Bold, runs.size() % 2 == 0 ? theme.text : theme.problem});
    }
    return runs;
}

}  // namespace

Figure::Figure(const LaunchedSlide& shown, const picture::Theme& theme, bool answer, bool titled)
    : theme_(theme),
      title_(answer ? without_emphasis(sentence_of(shown)) : tr("The answer is hidden.")),
      height_(0.8 * kMargin) {
    if (titled) add_text({{shown.slide.label, Face::Bold, theme.muted}}, 14);
    if (shown.result->kernel != nullptr) {
        const launch::LaunchLine line = launch::launch_line(*shown.result);
        add_text({{line.before, Face::Mono, theme.text},
                  {line.grid, Face::Mono, theme.grid},
                  {line.between, Face::Mono, theme.text},
                  {line.block, Face::Mono, theme.block},
                  {line.after, Face::Mono, theme.text}},
                 17);
    }
    if (answer) add_text(stressed(sentence_of(shown), theme), 20);
    if ((answer || shown.slide.asks()) && titled) add_text({{shown.slide.point, Face::Regular, theme.muted}}, 14);
    if (shown.display.memory_view) {
        const picture::DisplayPicture picture(answer ? shown.display : blank_display(shown.display), theme);
        add_scene(picture);
        if (answer) add_legend(picture.legend());
    }
    add_text({{"Warpbook" + (shown.display.memory_view ? " · " + shown.engine : ""), Face::Regular, theme.muted}}, 11);
    height_ = std::ceil(height_ + 0.5 * kMargin);
}

// Lines end a little early, since an SVG may be shown in another font. A word that is too long for a line is cut.
void Figure::add_text(const std::vector<TextSpan>& runs, double size) {
    static const RE2 word(R"((\S{1,40}\s*|\s+))");
    constexpr size_t kMaxLines = 8;
    const size_t first = lines_.size();
    double x = kInnerWidth;
    for (const TextSpan& run : runs) {
        std::string text = run.text;
        std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\t'; }, ' ');
        std::string_view rest = text;
        for (std::string next; RE2::Consume(&rest, word, &next);) {
            const double width = width_of(next, run.face, size);
            if (x + width > 0.96 * kInnerWidth) {
                if (lines_.size() == first + kMaxLines) return void(lines_.back().runs.back().text += "…");
                lines_.push_back({{kMargin, height_ + 0.7 * size}, size});
                height_ += 1.4 * size;
                x = 0;
            }
            std::vector<TextSpan>& line = lines_.back().runs;
            if (line.empty() || line.back().colour != run.colour) line.push_back({"", run.face, run.colour});
            line.back().text += next;
            x += width;
        }
    }
    if (lines_.size() != first) height_ += 0.3 * kEm;
}

void Figure::add_scene(const picture::DisplayPicture& picture) {
    constexpr uint64_t kFewCells = 2048;
    const uint64_t cells = picture.display().memory_view->coverage.cells;
    const picture::SizeInEms room{kInnerWidth / kEm, cells <= kFewCells ? 32 : kInnerWidth / kEm};
    scene_ = picture.scene(room);
    const picture::SizeInEms fitted = scene_.fit(room);
    origin_ = {kMargin, height_ + 0.3 * kEm};
    cell_ = {picture::evened(fitted.width * kEm), picture::evened(fitted.height * kEm)};
    height_ += (scene_.extent({cell_.x / kEm, cell_.y / kEm}).height + 1.3) * kEm;
}

std::vector<picture::Projection> Figure::projections() const {
    return picture::project(scene_, origin_, cell_, kEm, Box{0, 0, kPageWidth, height_});
}

void Figure::add_legend(const std::vector<picture::LegendEntry>& entries) {
    constexpr double kSwatch = 17, kRow = 1.6 * kEm, kSize = 14;
    double x = kMargin;
    for (const picture::LegendEntry& entry : entries) {
        const double width =
            kSwatch * static_cast<double>(entry.swatches.size()) + width_of(entry.text, Face::Regular, kSize);
        if (x + width > kInnerWidth) {
            x = kMargin;
            height_ += kRow;
        }
        for (const picture::CellStyle& style : entry.swatches) {
            swatches_.emplace_back(style, Box{std::round(x), std::round(height_), kSwatch - 1, kSwatch - 2});
            x += kSwatch;
        }
        lines_.push_back(
            {{x + 0.3 * kEm, height_ + kSwatch / 2 - 1}, kSize, {{entry.text, Face::Regular, theme_.muted}}});
        x += width_of(entry.text, Face::Regular, kSize) + 1.6 * kEm;
    }
    height_ += kRow;
}

std::string Figure::draw(ExportSurface& surface) const {
    surface.fill({0, 0, kPageWidth, height_}, 0, theme_.background);
    for (const Line& line : lines_) surface.text(line.at, Anchor::Start, line.size, line.runs);
    picture::SceneRenderer renderer(surface, theme_);
    renderer.draw(scene_, projections(), {}, [&](const picture::Projection& p) { draw_as_image(surface, p, theme_); });
    for (const auto& [style, box] : swatches_) renderer.draw_cell(style, box);
    return surface.finish();
}

std::string Figure::png() const { return draw(*png_surface(height_)); }

std::string Figure::svg() const { return draw(*svg_surface(height_, title_)); }

}  // namespace wb::exporting
