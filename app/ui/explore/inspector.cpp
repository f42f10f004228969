#include "ui/explore/inspector.hpp"

#include "analysis/formatting.hpp"
#include "picture/colouring.hpp"
#include "picture/headline.hpp"
#include "ui/explore/replay_status.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using view::MemoryView;
using view::Selection;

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
    explicit Inspector(ExploreContext& state)
        : viewer_(state.viewer),
          memory_view_(*viewer_.memory_view()),
          shape_(memory_view_.trace.shape),
          name_(memory_view_.buffer.spec.name),
          state_(state) {}

    void cell(int64_t number) {
        const auto index = static_cast<size_t>(number);
        const bool inside = memory_view_.holds(number);
        title(tr("CELL"),
              fmt::format("{}[{}]", name_, number) +
                  (inside && memory_view_.has_value(index) ? " = " + memory_view_.format_value(index) : ""),
              theme().text);
        const std::vector<ThreadNumber> writers = memory_view_.write_index.writers_of(number);
        const size_t distinct = viewer_.highlight().threads.size();
        const std::string text = inside ? position(static_cast<uint32_t>(number)) : tr("**Out of bounds.** ");
        prose(text + (distinct == 0          ? picture::why_untouched(memory_view_, index)
                      : memory_view_.reads() ? how_read(number, distinct)
                                             : how_written(number, distinct)),
              kSmall);
        if (writers.empty()) return;
        // The first, and the one whose value stayed.
        std::vector<ThreadNumber> listed = {writers.front()};
        if (writers.back() != writers.front()) listed.push_back(writers.back());
        ask_why(listed, number);
        thread_card(listed.front());
        if (distinct > listed.size()) note(tr("and {} more", format_count(distinct - listed.size())));
        if (listed.size() > 1)
            thread_card(listed.back(), inside && !memory_view_.reads() ? tr(" · last this time") : "");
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
        title(tr("BLOCK"), analysis::to_text(BlockIndex::nth(number, shape_.grid), shape_.grid), theme().grid);
        const BlockTrace& block = memory_view_.trace.blocks[number];
        prose(
            tr_count(shape_.block_threads(), "{} thread", "{} threads") +
                tr_count(shape_.block_warps(), " in {} warp. ", " in {} warps. ") +
                tr("It was number {} of {} to start", format_count(block.position + 1), format_count(shape_.blocks())) +
                (memory_view_.from_gpu() ? tr(", on multiprocessor {}.", block.multiprocessor) : tr(", this time.")),
            kSmall);
        list_cells();
    }

private:
    std::string how_written(int64_t cell, size_t threads) const {
        const BufferTrace& buffer = memory_view_.buffer;
        const auto index = static_cast<size_t>(cell);
        if (!memory_view_.holds(cell) || buffer.writes[index] == 1)
            return tr_count(threads, "Written by one thread.", "Written by {} threads.");
        if (buffer.contested[index] == 0)
            return tr("Written {} times, by one thread.", format_count(buffer.writes[index]));
        return buffer.writes[index] == 2
                   ? tr("Written by **two threads**.")
                   : tr("Written {} times, by **several threads**.", format_count(buffer.writes[index]));
    }

    std::string how_read(int64_t cell, size_t threads) const {
        const uint32_t reads = memory_view_.holds(cell) ? memory_view_.buffer.writes[static_cast<size_t>(cell)] : 0;
        return reads > threads ? tr("Read {} times.", format_count(reads))
                               : tr_count(threads, "Read by one thread.", "Read by {} threads.");
    }

    // The answer takes a replay, so in a large launch it waits for a click.
    void ask_why(const std::vector<ThreadNumber>& threads, std::optional<int64_t> cell) {
        awaits_click_ = shape_.threads() > launch::kMaxDebugThreads && viewer_.highlight().selection != viewer_.pinned;
        if (!awaits_click_) why_ = state_.book.replays.why(memory_view_.memory(), threads, cell);
    }

    void draw_formulas() const {
        if (awaits_click_) return note(tr("Click to see how the index was worked out."));
        if (!why_.error.empty()) return draw_replay_status(state_.book, why_.error);
        if (!why_.value) return;
        std::vector<std::pair<uint32_t, std::string>> shown;
        for (const auto& [thread, derivations] : *why_.value)
            for (const replay::IndexDerivation& d : derivations) {
                if (d.names == d.numbers || std::ranges::count(shown, std::pair(d.line, d.names)) != 0) continue;
                if (shown.empty()) heading(tr("WHY THIS CELL?"));
                shown.emplace_back(d.line, d.names);
                note(tr("The index on line {} is", d.line));
                flow(Highlighter().runs(d.names));
            }
    }

    std::string position(uint32_t cell) const {
        const Dim3 extent = memory_view_.buffer.spec.extent;
        const CellIndex at = CellIndex::nth(cell, extent);
        if (extent.rank() == 1) return {};
        return extent.rank() == 2 ? tr("Column {}, row {}. ", at.x, at.y)
                                  : tr("Column {}, row {}, slice {}. ", at.x, at.y, at.z);
    }

    void thread_card(ThreadNumber number, const std::string& remark = {}) const {
        const view::ColourBy by = viewer_.colour();
        const Card card(
            picture::Colouring(viewer_.memory_view(), by == view::ColourBy::Value ? view::ColourBy::Block : by, theme())
                .of_thread(number));
        const ThreadPlace place = shape_.place(number);
        flow({{tr("block "), kCode, theme().text},
              {analysis::to_text(place.block, shape_.grid), kCode, theme().grid},
              {shape_.grid.rank() + shape_.block.rank() > 4 ? "\n" : " ", kCode},
              {tr("thread "), kCode, theme().text},
              {analysis::to_text(place.thread, shape_.block), kCode, theme().block}});
        const std::string where = memory_view_.from_gpu()
                                      ? tr(", SM {}", memory_view_.trace.blocks[shape_.block_of(number)].multiprocessor)
                                      : "";
        note(tr("warp {}, lane {}", place.warp, place.lane) + where + remark);
        help(
            tr("A block's threads are cut into warps of 32, counting along x first. A thread's lane is its place in "
               "its warp."));
        if (!why_.value || !why_.value->contains(number)) return;
        for (const replay::IndexDerivation& d : why_.value->at(number)) {
            const std::string cell = std::to_string(d.cell);
            verbatim(d.numbers == cell ? tr("index {}", cell) : tightened(d.numbers) + "\u00a0=\u00a0" + cell, kCode,
                     theme().literal);
        }
    }

    void list_cells() const {
        constexpr size_t kMaxRuns = 6;
        const std::vector<int64_t>& cells = viewer_.highlight().cells;
        const std::string verb = memory_view_.reads() ? tr("reads") : tr("writes");
        if (viewer_.hidden) return note(tr("Its cells are hidden."));
        if (cells.empty()) return verbatim(picture::why_no_cells(memory_view_), kSmall);
        std::string text;
        for (size_t first = 0, runs = 0; first < cells.size(); ++runs) {
            size_t last = first;
            while (last + 1 < cells.size() && cells[last + 1] == cells[last] + 1) ++last;
            text += (runs == 0 ? "" : ", ") + (runs == kMaxRuns ? "…"
                                               : last == first  ? std::to_string(cells[first])
                                                                : fmt::format("{}–{}", cells[first], cells[last]));
            first = runs == kMaxRuns ? cells.size() : last + 1;
        }
        const bool strays = !memory_view_.holds(cells.front()) || !memory_view_.holds(cells.back());
        prose((cells.size() == view::Highlight::kMax
                   ? tr("It {} {} or more cells of {}: {}.", verb, format_count(cells.size()), name_, text)
                   : tr_count(cells.size(), "It {3} `{1}[{2}]`.", "It {3} {0} cells of {1}: {2}.", name_, text, verb)) +
                  (strays ? tr(" **That goes out of bounds.**") : "") +
                  (memory_view_.partial() ? tr(" That is up to this step.") : ""),
              kSmall);
    }

    const workbook::Viewer& viewer_;
    const MemoryView& memory_view_;
    const Shape& shape_;
    const std::string& name_;
    ExploreContext& state_;
    tasks::QueryResult<workbook::ReplayCache::IndexDerivations> why_;
    bool awaits_click_ = false;
};

}  // namespace

void draw_inspector(ExploreContext& state) {
    // The picture is then an old one, under a veil.
    if (const auto& result = state.book.pipeline.result(); result && !result->ran() && !state.viewer.hidden) return;
    const Selection selection = state.viewer.highlight().selection;
    if (!selection) {
        heading(tr("INSPECTOR"));
        return note(
            tr("Point at a cell to see which threads wrote it and why, or at a thread or a block to see its cells. "
               "Click to keep it here."));
    }
    Inspector inspector(state);
    if (selection.kind == Selection::Kind::Cell)
        inspector.cell(selection.number);
    else if (selection.kind == Selection::Kind::Thread)
        inspector.thread(static_cast<ThreadNumber>(selection.number));
    else
        inspector.block(static_cast<uint32_t>(selection.number));
}

}  // namespace wb::ui
