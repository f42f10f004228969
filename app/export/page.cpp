#include "export/page.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/naming.hpp"
#include "picture/sentences.hpp"
#include "platform/system.hpp"
#include "text/language.hpp"

namespace wb::exporting {
namespace {

using nlohmann::json;

// What the script says of each cell. In a large buffer one cell answers for each square of them: the worst, as in the
// picture.
class Answers {
public:
    Answers(const workbook::Sheet& sheet, const Poster& poster) : sheet_(sheet) {
        constexpr uint64_t kMostCells = 1 << 16, kMostSquares = 1 << 14;
        for (const picture::Projection& placed : poster.projections()) {
            const picture::Tiling& tiling = placed.section.tiling;
            const auto squares = [&](uint32_t side) {
                return uint64_t{(tiling.columns + side - 1) / side} * ((tiling.rows() + side - 1) / side);
            };
            uint32_t side = 1;
            while (tiling.count() > kMostCells && squares(side) > 1 && squares(side) * tiling.tiles > kMostSquares)
                side *= 2;
            sampled |= tiling.count() > kMostCells;
            for (uint32_t tile = 0; tile < tiling.tiles; tile += 1 + static_cast<uint32_t>(tiling.tiles / kMostCells))
                for (uint32_t y = 0; y < tiling.rows(); y += side)
                    for (uint32_t x = 0; x < tiling.columns; x += side)
                        add(placed, {tile % tiling.across, tile / tiling.across, x, y}, side);
        }
    }

    // A less-than sign could end the script element that holds it.
    std::string text() const {
        const Shape& shape = sheet_.trace.shape;
        const auto list = [](Dim3 extent) {
            json sizes;
            for (int axis = 0; axis < extent.rank(); ++axis) sizes.push_back(extent[axis]);
            return sizes;
        };
        const json all = {{"name", sheet_.buffer.spec.name}, {"grid", list(shape.grid)},
                          {"block", list(shape.block)},      {"who", tr("block {} thread {}", "$1", "$2")},
                          {"sentences", sentences_},         {"cells", cells_}};
        std::string safe;
        for (const char c : all.dump(-1, ' ', false, json::error_handler_t::replace))
            safe += c == '<' ? "\\u003c" : std::string(1, c);
        return safe;
    }

    bool sampled = false;

private:
    void add(const picture::Projection& placed, picture::Spot corner, uint32_t side) {
        const picture::Tiling& tiling = placed.section.tiling;
        const picture::Painter& painter = *placed.section.painter;
        std::optional<uint64_t> worst = tiling.item(corner);
        if (!worst) return;
        const uint32_t columns = std::min(side, tiling.columns - corner.x),
                       rows = std::min(side, tiling.rows() - corner.y);
        for (picture::Spot at = corner; painter.has_marks() && at.y < corner.y + rows; ++at.y)
            if (const auto first = tiling.item(at)) {
                const uint64_t item =
                    painter.worst(*first, std::min<uint64_t>(columns, tiling.per_tile - *first % tiling.per_tile));
                if (painter.look(item).mark > painter.look(*worst).mark) worst = item;
            }
        const int64_t cell = painter.focus(*worst).number;
        const auto index = static_cast<size_t>(cell);
        std::vector<ThreadNumber> writers = sheet_.links.writers_of(cell);
        const std::string sentence = sentence_for(cell, writers.size());
        if (std::ranges::count(sentences_, sentence) == 0) sentences_.push_back(sentence);
        constexpr std::ptrdiff_t kMostWriters = 4;
        if (writers.size() > kMostWriters) writers.erase(writers.begin() + kMostWriters - 1, writers.end() - 1);

        const auto tidy = [](double pixels) { return std::round(pixels * 100) / 100; };
        cells_.push_back({tidy(placed.x.at(corner.tile_x, corner.x)), tidy(placed.y.at(corner.tile_y, corner.y)),
                          tidy(placed.x.cell * columns), tidy(placed.y.cell * rows), cell,
                          sheet_.holds(cell) && sheet_.has_value(index) ? sheet_.spell_value(index) : "",
                          std::ranges::find(sentences_, sentence) - sentences_.begin(), writers});
    }

    std::string sentence_for(int64_t cell, size_t logged) const {
        if (!sheet_.holds(cell)) return without_stress(tr("**Out of bounds.** "));
        const auto index = static_cast<size_t>(cell);
        const uint32_t times = sheet_.buffer.writes[index];
        if (times == 0 && logged == 0) return without_stress(picture::why_untouched(sheet_, index));
        return sheet_.reads() ? tr_count(times, "Read once, by:", "Read {} times, by:")
                              : tr_count(times, "Written once, by:", "Written {} times, by:");
    }

    const workbook::Sheet& sheet_;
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

void Page::add(const Shown& shown, const std::vector<analysis::Finding>& findings) {
    const workbook::Slide& slide = shown.slide;
    const workbook::Outcome& outcome = *shown.outcome;
    const std::string label = slide.label.empty() ? slide.setup.source.name : slide.label;
    links_ += fmt::format(R"(<a href="#{0}"><b>{0}</b> {1}</a>)"
                          "\n",
                          ++count_, escaped(label));

    const Poster poster(shown, theme_, true, false);
    std::string html =
        "<div>" + element("h1", "label", label) + element("p", slide.asks() ? "point" : "point answer", slide.point);
    if (slide.view.hidden)
        html += R"(<div class="question">)" + element("button", "reveal", tr("Show the answer")) +
                Poster(shown, theme_, false, false).svg() + "</div>";
    html += R"(<figure class="answer">)" + poster.svg() + "</figure></div>\n<aside>" +
            listing(slide.setup.source, findings) + R"(<div class="answer">)";
    for (const analysis::Finding& finding : findings)
        html += R"(<div class="finding">)" + element("h2", "", tr("{}, line {}", finding.title, finding.line)) +
                element("p", "", without_stress(finding.message)) +
                element("p", "note", without_stress(finding.advice)) + "</div>";
    if (outcome.status == workbook::Outcome::Status::CompileError) html += element("pre", "log", outcome.build->log);
    html += element("pre", "log", outcome.traced.trace.output);
    if (shown.sheet) {
        const Answers answers(*shown.sheet, poster);
        html += element("p", "note",
                        shown.sheet->reads() ? tr("Point at a cell to see which threads read it.")
                                             : tr("Point at a cell to see which threads wrote it."));
        if (answers.sampled)
            html += element("p", "note", tr("The buffer is large, so one cell answers for those around it."));
        html += R"(<script type="application/json">)" + answers.text() + "</script>";
    }
    slides_ +=
        fmt::format("<section{}>\n{}</div></aside></section>\n", slide.view.hidden ? R"( class="asking")" : "", html);
}

std::string Page::finish(const std::string& title) const {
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
                       escaped(spoken().code), escaped(title), colours, asset("page/style.css"),
                       count_ == 1 ? " hidden" : "", escaped(tr("Previous")), escaped(tr("Next")), links_, slides_,
                       asset("page/script.js"));
}

}  // namespace wb::exporting
