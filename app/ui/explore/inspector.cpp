#include "ui/explore/inspector.hpp"

#include "analysis/naming.hpp"
#include "picture/colouring.hpp"
#include "picture/sentences.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using workbook::Focus;
using workbook::Sheet;

// Products are set close, which shows what binds first and lets most formulas keep to one line.
std::string tightened(std::string formula) {
    for (size_t at = 0; (at = formula.find(" * ", at)) != std::string::npos;) formula.replace(at, 3, "*");
    return formula;
}

void title(const std::string& kind, const std::string& name, Colour colour) {
    flow({{kind + "  ", kLabel, theme().muted}, {name, {Size::Body, Face::Mono}, colour, true}});
}

class Inspector {
public:
    explicit Inspector(Bench& bench)
        : viewer_(bench.viewer),
          sheet_(*viewer_.sheet()),
          shape_(sheet_.trace.shape),
          name_(sheet_.buffer.spec.name),
          bench_(bench) {}

    void cell(int64_t number) {
        const auto index = static_cast<size_t>(number);
        const bool inside = sheet_.holds(number);
        title(tr("CELL"),
              fmt::format("{}[{}]", name_, number) +
                  (inside && sheet_.has_value(index) ? " = " + sheet_.spell_value(index) : ""),
              theme().text);
        const std::vector<ThreadNumber> writers = sheet_.links.writers_of(number);
        const size_t distinct = viewer_.highlight().threads.size();
        const std::string text = inside ? position(static_cast<uint32_t>(number)) : tr("**Out of bounds.** ");
        prose(text + (distinct == 0    ? picture::why_untouched(sheet_, index)
                      : sheet_.reads() ? how_read(number, distinct)
                                       : how_written(number, distinct)),
              kSmall);
        if (writers.empty()) return;
        // The first, and the one whose value stayed.
        std::vector<ThreadNumber> listed = {writers.front()};
        if (writers.back() != writers.front()) listed.push_back(writers.back());
        ask_why(listed, number);
        thread_card(listed.front());
        if (distinct > listed.size()) note(tr("and {} more", grouped(distinct - listed.size())));
        if (listed.size() > 1) thread_card(listed.back(), inside && !sheet_.reads() ? tr(" · last this time") : "");
        draw_formulas();
    }

    void thread(ThreadNumber number) {
        heading(tr("THREAD"));
        ask_why({number}, std::nullopt);
        thread_card(number);
        list_cells();
        draw_formulas();
    }

    void block(uint32_t number) const {
        title(tr("BLOCK"), analysis::spell(BlockIndex::nth(number, shape_.grid), shape_.grid), theme().grid);
        const BlockTrace& block = sheet_.trace.blocks[number];
        prose(tr_count(shape_.block_threads(), "{} thread", "{} threads") +
                  tr_count(shape_.block_warps(), " in {} warp. ", " in {} warps. ") +
                  tr("It was number {} of {} to start", grouped(block.position + 1), grouped(shape_.blocks())) +
                  (sheet_.from_gpu() ? tr(", on multiprocessor {}.", block.multiprocessor) : tr(", this time.")),
              kSmall);
        list_cells();
    }

private:
    std::string how_written(int64_t cell, size_t threads) const {
        const BufferTrace& buffer = sheet_.buffer;
        const auto index = static_cast<size_t>(cell);
        if (!sheet_.holds(cell) || buffer.writes[index] == 1)
            return tr_count(threads, "Written by one thread.", "Written by {} threads.");
        if (buffer.contested[index] == 0) return tr("Written {} times, by one thread.", grouped(buffer.writes[index]));
        return buffer.writes[index] == 2
                   ? tr("Written by **two threads**.")
                   : tr("Written {} times, by **several threads**.", grouped(buffer.writes[index]));
    }

    std::string how_read(int64_t cell, size_t threads) const {
        const uint32_t reads = sheet_.holds(cell) ? sheet_.buffer.writes[static_cast<size_t>(cell)] : 0;
        return reads > threads ? tr("Read {} times.", grouped(reads))
                               : tr_count(threads, "Read by one thread.", "Read by {} threads.");
    }

    // The answer takes a replay, so in a large launch it waits for a click.
    void ask_why(const std::vector<ThreadNumber>& threads, std::optional<int64_t> cell) {
        awaits_click_ = shape_.threads() > workbook::kTeachingThreads && viewer_.highlight().focus != viewer_.pinned;
        if (!awaits_click_) why_ = bench_.book.study.why(sheet_.memory(), threads, cell);
    }

    void draw_formulas() const {
        if (awaits_click_) return note(tr("Click to see how the index was worked out."));
        if (!why_) return;
        std::vector<std::pair<uint32_t, std::string>> shown;
        for (const auto& [thread, derivations] : *why_)
            for (const replay::Derivation& d : derivations) {
                if (d.names == d.numbers || std::ranges::count(shown, std::pair(d.line, d.names)) != 0) continue;
                if (shown.empty()) heading(tr("WHY THIS CELL?"));
                shown.emplace_back(d.line, d.names);
                note(tr("The index on line {} is", d.line));
                flow(Highlighter().runs(d.names));
            }
    }

    std::string position(uint32_t cell) const {
        const Dim3 extent = sheet_.buffer.spec.extent;
        const CellIndex at = CellIndex::nth(cell, extent);
        if (extent.rank() == 1) return {};
        return extent.rank() == 2 ? tr("Column {}, row {}. ", at.x, at.y)
                                  : tr("Column {}, row {}, slice {}. ", at.x, at.y, at.z);
    }

    void thread_card(ThreadNumber number, const std::string& remark = {}) const {
        const workbook::ColourBy by = viewer_.colour();
        const Card card(picture::Colouring(viewer_.sheet(),
                                           by == workbook::ColourBy::Value ? workbook::ColourBy::Block : by, theme())
                            .of_thread(number));
        const ThreadPlace place = shape_.place(number);
        flow({{tr("block "), kCode, theme().text},
              {analysis::spell(place.block, shape_.grid), kCode, theme().grid},
              {shape_.grid.rank() + shape_.block.rank() > 4 ? "\n" : " ", kCode},
              {tr("thread "), kCode, theme().text},
              {analysis::spell(place.thread, shape_.block), kCode, theme().block}});
        const std::string where =
            sheet_.from_gpu() ? tr(", SM {}", sheet_.trace.blocks[shape_.block_of(number)].multiprocessor) : "";
        note(tr("warp {}, lane {}", place.warp, place.lane) + where + remark);
        help(
            tr("A block's threads are cut into warps of 32, counting along x first. A thread's lane is its place in "
               "its warp."));
        if (!why_ || !why_->contains(number)) return;
        for (const replay::Derivation& d : why_->at(number)) {
            const std::string cell = std::to_string(d.cell);
            verbatim(d.numbers == cell ? tr("index {}", cell) : tightened(d.numbers) + "\u00a0=\u00a0" + cell, kCode,
                     theme().literal);
        }
    }

    void list_cells() const {
        constexpr size_t kMostRuns = 6;
        const std::vector<int64_t>& cells = viewer_.highlight().cells;
        const std::string verb = sheet_.reads() ? tr("reads") : tr("writes");
        if (cells.empty()) return verbatim(tr("It {} no cell of {}.", verb, name_), kSmall);
        std::string text;
        for (size_t first = 0, runs = 0; first < cells.size(); ++runs) {
            size_t last = first;
            while (last + 1 < cells.size() && cells[last + 1] == cells[last] + 1) ++last;
            text += (runs == 0 ? "" : ", ") + (runs == kMostRuns ? "…"
                                               : last == first   ? std::to_string(cells[first])
                                                                 : fmt::format("{}–{}", cells[first], cells[last]));
            first = runs == kMostRuns ? cells.size() : last + 1;
        }
        const bool strays = !sheet_.holds(cells.front()) || !sheet_.holds(cells.back());
        prose((cells.size() == workbook::Highlight::kMost
                   ? tr("It {} {} or more cells of {}: {}.", verb, grouped(cells.size()), name_, text)
                   : tr_count(cells.size(), "It {3} `{1}[{2}]`.", "It {3} {0} cells of {1}: {2}.", name_, text, verb)) +
                  (strays ? tr(" **That goes out of bounds.**") : ""),
              kSmall);
    }

    const workbook::Viewer& viewer_;
    const Sheet& sheet_;
    const Shape& shape_;
    const std::string& name_;
    Bench& bench_;
    std::shared_ptr<const workbook::Study::Derivations> why_;
    bool awaits_click_ = false;
};

}  // namespace

void draw_inspector(Bench& bench) {
    // The picture is then an old one, under a veil.
    if (const auto& outcome = bench.book.results.outcome(); outcome && !outcome->ran() && !bench.viewer.hidden) return;
    const Focus focus = bench.viewer.highlight().focus;
    if (!focus) {
        heading(tr("INSPECTOR"));
        return note(
            tr("Point at a cell to see which threads wrote it and why, or at a thread or a block to see its cells. "
               "Click to keep it here."));
    }
    Inspector inspector(bench);
    if (focus.kind == Focus::Kind::Cell)
        inspector.cell(focus.number);
    else if (focus.kind == Focus::Kind::Thread)
        inspector.thread(static_cast<ThreadNumber>(focus.number));
    else
        inspector.block(static_cast<uint32_t>(focus.number));
}

}  // namespace wb::ui
