#include "export/html_page.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/formatting.hpp"
#include "picture/headline.hpp"
#include "platform/system.hpp"
#include "text/language.hpp"

namespace wb::exporting {
namespace {

using nlohmann::json;

// What the script says of each cell. In a large buffer one cell answers for each square of them: the worst, as in the
// picture.
class Answers {
public:
    Answers(const view::MemoryView& memory_view, const Figure& figure) : memory_view_(memory_view) {
        constexpr uint64_t kMaxCells = 1 << 16, kMaxSquares = 1 << 14;
        for (const picture::Projection& placed : figure.projections()) {
            const picture::Tiling& tiling = placed.section.tiling;
            const auto squares = [&](uint32_t side) {
                return uint64_t{(tiling.columns + side - 1) / side} * ((tiling.rows() + side - 1) / side);
            };
            uint32_t side = 1;
            while (tiling.count() > kMaxCells && squares(side) > 1 && squares(side) * tiling.tiles > kMaxSquares)
                side *= 2;
            sampled |= tiling.count() > kMaxCells;
            for (uint32_t tile = 0; tile < tiling.tiles; tile += 1 + static_cast<uint32_t>(tiling.tiles / kMaxCells))
                for (uint32_t y = 0; y < tiling.rows(); y += side)
                    for (uint32_t x = 0; x < tiling.columns; x += side)
                        add(placed, {tile % tiling.across, tile / tiling.across, x, y}, side);
        }
    }

    // A less-than sign could end the script element that holds it.
    std::string text() const {
        const Shape& shape = memory_view_.trace.shape;
        const auto list = [](Dim3 extent) {
            json sizes;
            for (int axis = 0; axis < extent.rank(); ++axis) sizes.push_back(extent[axis]);
            return sizes;
        };
        const json all = {
            {"name", memory_view_.buffer.spec.name},       {"grid", list(shape.grid)}, {"block", list(shape.block)},
            {"who", tr("block {} thread {}", "$1", "$2")}, {"sentences", sentences_},  {"cells", cells_}};
        std::string safe;
        for (const char c : all.dump()) safe += c == '<' ? "\\u003c" : std::string(1, c);
        return safe;
    }

    bool sampled = false;

private:
    void add(const picture::Projection& placed, picture::TilePosition corner, uint32_t side) {
        const picture::Tiling& tiling = placed.section.tiling;
        const picture::Painter& painter = *placed.section.painter;
        std::optional<uint64_t> worst = tiling.item(corner);
        if (!worst) return;
        const uint32_t columns = std::min(side, tiling.columns - corner.x),
                       rows = std::min(side, tiling.rows() - corner.y);
        for (picture::TilePosition at = corner; painter.has_marks() && at.y < corner.y + rows; ++at.y)
            if (const auto first = tiling.item(at)) {
                const uint64_t item =
                    painter.worst(*first, std::min<uint64_t>(columns, tiling.per_tile - *first % tiling.per_tile));
                if (painter.style(item).mark > painter.style(*worst).mark) worst = item;
            }
        const int64_t cell = painter.selection(*worst).number;
        const auto index = static_cast<size_t>(cell);
        std::vector<ThreadNumber> writers = memory_view_.write_index.writers_of(cell);
        const std::string sentence = sentence_for(cell, writers.size());
        if (std::ranges::count(sentences_, sentence) == 0) sentences_.push_back(sentence);
        constexpr std::ptrdiff_t kMaxWriters = 4;
        if (writers.size() > kMaxWriters) writers.erase(writers.begin() + kMaxWriters - 1, writers.end() - 1);

        const auto tidy = [](double pixels) { return std::round(pixels * 100) / 100; };
        cells_.push_back(
            {tidy(placed.x.at(corner.tile_x, corner.x)), tidy(placed.y.at(corner.tile_y, corner.y)),
             tidy(placed.x.cell * columns), tidy(placed.y.cell * rows), cell,
             memory_view_.holds(cell) && memory_view_.has_value(index) ? memory_view_.format_value(index) : "",
             std::ranges::find(sentences_, sentence) - sentences_.begin(), writers});
    }

    std::string sentence_for(int64_t cell, size_t logged) const {
        if (!memory_view_.holds(cell)) return without_emphasis(tr("**Out of bounds.** "));
        const auto index = static_cast<size_t>(cell);
        const uint32_t times = memory_view_.buffer.writes[index];
        if (times == 0 && logged == 0) return without_emphasis(picture::why_untouched(memory_view_, index));
        return memory_view_.reads() ? tr_count(times, "Read once, by:", "Read {} times, by:")
                                    : tr_count(times, "Written once, by:", "Written {} times, by:");
    }

    const view::MemoryView& memory_view_;
    std::vector<std::string> sentences_;
    json cells_ = json::array();
};

std::string element(std::string_view tag, std::string_view kind, std::string_view text) {
    return text.empty() ? ""
                        : fmt::format(R"(<{0} class="{1}">{2}</{0}>)"
                                      "\n",
                                      tag, kind, escaped(text));
}

std::string listing(const compile::Source& source, const std::vector<analysis::Finding>& findings) {
    std::string html = element("h2", "file", source.name) + "<pre>";
    uint32_t number = 0;
    for (const std::string_view line : lines_of(source.text))
        html += fmt::format(
            "<code{}>{}</code>\n",
            std::ranges::count(findings, ++number, &analysis::Finding::line) != 0 ? R"( class="faulty")" : "",
            escaped(line));
    return html + "</pre>\n";
}

std::string asset(const char* name) { return platform::read_text(platform::data_path(name), limits::kSourceBytes); }

}  // namespace

void HtmlPage::add(const LaunchedSlide& shown, const std::vector<analysis::Finding>& findings) {
    const workbook::Slide& slide = shown.slide;
    const launch::LaunchResult& result = *shown.result;
    const std::string label = slide.label.empty() ? slide.config.source.name : slide.label;
    links_ += fmt::format(R"(<a href="#{0}"><b>{0}</b> {1}</a>)"
                          "\n",
                          ++count_, escaped(label));

    const Figure figure(shown, theme_, true, false);
    std::string html =
        "<div>" + element("h1", "label", label) + element("p", slide.asks() ? "point" : "point answer", slide.point);
    if (slide.view.hidden)
        html += R"(<div class="question">)" + element("button", "reveal", tr("Show the answer")) +
                Figure(shown, theme_, false, false).svg() + "</div>";
    html += R"(<figure class="answer">)" + figure.svg() + "</figure></div>\n<aside>" +
            listing(slide.config.source, findings) + R"(<div class="answer">)";
    for (const analysis::Finding& finding : findings)
        html += R"(<div class="finding">)" + element("h2", "", tr("{}, line {}", finding.title, finding.line)) +
                element("p", "", without_emphasis(finding.message)) +
                element("p", "note", without_emphasis(finding.advice)) + "</div>";
    if (result.status == launch::LaunchResult::Status::CompileError) html += element("pre", "log", result.build->log);
    html += element("pre", "log", result.traced.trace.output);
    if (shown.display.memory_view) {
        const Answers answers(*shown.display.memory_view, figure);
        html += element("p", "note",
                        shown.display.memory_view->reads() ? tr("Point at a cell to see which threads read it.")
                                                           : tr("Point at a cell to see which threads wrote it."));
        if (answers.sampled)
            html += element("p", "note", tr("The buffer is large, so one cell answers for those around it."));
        html += R"(<script type="application/json">)" + answers.text() + "</script>";
    }
    slides_ +=
        fmt::format("<section{}>\n{}</div></aside></section>\n", slide.view.hidden ? R"( class="asking")" : "", html);
}

std::string HtmlPage::finish(const std::string& title) const {
    std::string colours;
    for (const auto& [name, colour] :
         std::initializer_list<std::pair<const char*, Colour>>{{"background", theme_.background},
                                                               {"panel", theme_.panel},
                                                               {"control", theme_.control},
                                                               {"border", theme_.border},
                                                               {"text", theme_.text},
                                                               {"muted", theme_.muted},
                                                               {"accent-fill", theme_.accent_fill},
                                                               {"problem", theme_.problem},
                                                               {"problem-fill", theme_.problem_fill}})
        colours += fmt::format("--{}: {}; ", name, css_colour(colour));
    return fmt::format(R"(<!DOCTYPE html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
:root {{ {}}}
{}</style>
</head>
<body>
<header{}><button id="previous">← {}</button><button id="next">{} →</button><nav>
{}</nav></header>
<main>
{}</main>
<div id="tip" role="status" hidden></div>
<script>
{}</script>
</body>
</html>
)",
                       escaped(current_language().code), escaped(title), colours, asset("page/style.css"),
                       count_ == 1 ? " hidden" : "", escaped(tr("Previous")), escaped(tr("Next")), links_, slides_,
                       asset("page/script.js"));
}

}  // namespace wb::exporting
