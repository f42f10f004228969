// A block's rounds, one beneath another, with a curve from each source to its result.
#include "analysis/formatting.hpp"
#include "picture/display_text.hpp"
#include "picture/scenes.hpp"

namespace wb::picture {
namespace {

using replay::Rounds;

struct RoundsPicture {
    std::shared_ptr<const Rounds> rounds;
    ColouringPointer threads;
    std::optional<Rounds::Tree> tree;  // of the pinned cell; the others are then dimmed
    bool shows_values = true;
    std::string widest_label;

    bool is_dimmed(Rounds::Place place) const { return tree && !tree->cells.contains(place); }
};

class RoundPainter : public Painter {
public:
    RoundPainter(std::shared_ptr<const RoundsPicture> picture, uint32_t row)
        : picture_(std::move(picture)), number_(row), row_(picture_->rounds->rows[row]) {}

    CellStyle style(uint64_t column) const override {
        const Rounds::Cell& cell = row_.cells[static_cast<size_t>(column)];
        if (picture_->is_dimmed({number_, static_cast<uint32_t>(column)})) return {Mark::Untouched};
        if (!row_.is_computed && (cell.writer != kNoThread || (number_ == 0 && !cell.value.empty())))
            return {.fill = picture_->threads->theme().control_hover};
        return cell.writer == kNoThread ? CellStyle{Mark::Untouched}
                                        : CellStyle{.fill = picture_->threads->of_thread(cell.writer)};
    }
    Labels labels(uint64_t column) const override {
        const Rounds::Cell& cell = row_.cells[static_cast<size_t>(column)];
        const Shape& shape = picture_->rounds->shape;
        return {picture_->shows_values ? cell.value : fmt::format("[{}]", row_.first_cell + column),
                cell.writer == kNoThread || !row_.is_computed
                    ? ""
                    : tr("t {}", analysis::to_text(shape.place(cell.writer).thread, shape.block))};
    }
    std::string widest_label() const override { return picture_->widest_label; }
    view::Selection selection(uint64_t column) const override {
        const auto cell = static_cast<int64_t>(row_.first_cell + column);
        if (!row_.is_shuffle()) return {view::Selection::Kind::Cell, cell, row_.memory};
        return {view::Selection::Kind::Thread,
                int64_t{picture_->rounds->block} * picture_->rounds->shape.block_threads() + cell};
    }
    std::optional<uint64_t> item(int64_t cell) const override {
        const auto column = static_cast<uint64_t>(cell - row_.first_cell);
        return column < row_.cells.size() && !row_.is_shuffle() ? std::optional(column) : std::nullopt;
    }

private:
    std::shared_ptr<const RoundsPicture> picture_;
    uint32_t number_;
    const Rounds::Row& row_;
};

}  // namespace

Scene rounds_scene(const view::Display& display, const ColouringPointer& threads, SizeInEms room) {
    constexpr size_t kMaxLinks = 20'000;
    Scene scene;
    if (!display.rounds || display.rounds->rows.empty()) return scene;
    const Rounds& rounds = *display.rounds;
    const auto picture = std::make_shared<RoundsPicture>(display.rounds, threads);
    if (const std::optional<Rounds::Place> pinned = pinned_place(display)) picture->tree = rounds.tree_of(*pinned);
    picture->shows_values = display.content != view::CellContent::Indices;
    size_t longest_label = 0;
    for (const Rounds::Row& row : rounds.rows) {
        longest_label = std::max(longest_label, row.label.size());
        for (size_t column = 0; column < row.cells.size(); ++column) {
            const std::string label =
                picture->shows_values ? row.cells[column].value : fmt::format("[{}]", row.first_cell + column);
            if (label.size() > picture->widest_label.size()) picture->widest_label = label;
        }
    }
    const auto count = static_cast<double>(rounds.rows.size());
    const double gap = std::clamp((room.height - 3) / count - 2.2, 0.45 * (room.height - 3) / count, 3.2);
    const bool one_array =
        std::ranges::all_of(rounds.rows, [&](const Rounds::Row& row) { return row.memory == rounds.rows[0].memory; });
    Length top;
    for (uint32_t i = 0; i < rounds.rows.size(); ++i) {
        const Rounds::Row& row = rounds.rows[i];
        const auto cells = static_cast<uint32_t>(row.cells.size());
        const std::string name = row.is_shuffle() ? tr("given to a shuffle") : row.memory.name;
        const bool is_numbered = i == 0 || row.first_cell != rounds.rows[i - 1].first_cell;
        top.ems += i == 0                      ? kCaptionEms + kNumbersEms
                   : is_numbered || !one_array ? std::max(gap, kCaptionEms + (is_numbered ? kNumbersEms : 0))
                                               : gap;
        scene.sections.push_back({.caption = i == 0 || row.memory != rounds.rows[i - 1].memory ? name : "",
                                  .tiling = {.per_tile = cells, .columns = cells},
                                  .painter = std::make_shared<RoundPainter>(picture, i),
                                  .left = {0, 0.5 * static_cast<double>(longest_label) + 0.8},
                                  .top = top,
                                  .row_step = is_numbered ? cells : 0,
                                  .memory = row.memory.name,
                                  .label = row.label,
                                  .first_number = row.first_cell});
        top.cells += 1;
    }
    for (const Rounds::Link& link : rounds.links)
        if (!picture->is_dimmed(link.to) && scene.links.size() < kMaxLinks)
            scene.links.push_back({{link.from.row, link.from.column, Link::Side::Bottom},
                                   {link.to.row, link.to.column, Link::Side::Top},
                                   threads->of_thread(rounds.rows[link.to.row].cells[link.to.column].writer)});
    return scene;
}

}  // namespace wb::picture
