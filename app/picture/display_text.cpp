#include "picture/display_text.hpp"

#include "analysis/formatting.hpp"
#include "view/cell_names.hpp"

namespace wb::picture {
namespace {

using replay::RelatedCells;
using view::Display;
using view::Relation;

std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (size_t i = 0; i < parts.size(); ++i)
        text = i == 0                  ? parts[i]
               : i + 1 == parts.size() ? tr("{} and {}", text, parts[i])
                                       : fmt::format("{}, {}", text, parts[i]);
    return text;
}

// Of the arrays in global and constant memory. Empty if there is no such cell.
std::string global_cells(const Relation& relation, std::vector<int64_t> RelatedCells::OfArray::* which) {
    constexpr size_t kMaxNamed = 3;
    std::vector<std::string> parts;
    size_t cells = 0;
    for (size_t i = 0; i < relation.arrays.size(); ++i) {
        const std::vector<int64_t>& own = relation.related.arrays[i].*which;
        if (own.empty() || relation.arrays[i].is_shared()) continue;
        parts.push_back(view::describe_cells(relation.arrays[i].spec, own));
        cells += own.size();
    }
    return parts.size() <= kMaxNamed
               ? joined(parts)
               : tr_count(cells, "{0} cell of {1} arrays", "{0} cells of {1} arrays", parts.size());
}

std::string shared_cells(const Relation& relation, uint32_t block) {
    std::vector<std::string> parts;
    for (size_t i = 0; i < relation.arrays.size(); ++i)
        if (const std::vector<int64_t> cells =
                relation.arrays[i].is_shared() ? relation.cells_in(i, block) : std::vector<int64_t>{};
            !cells.empty())
            parts.push_back(view::describe_cells(relation.arrays[i].spec, cells));
    return joined(parts);
}

std::string expected_value(const Display& display, const view::Selection& cell) {
    const view::Differences::OfBuffer* own =
        display.differences ? display.differences->find(cell.memory.name) : nullptr;
    if (own == nullptr || !std::ranges::binary_search(own->cells, cell.number)) return {};
    const auto index = static_cast<size_t>(cell.number);
    return own->expected.has_value(index) ? tr("**It should be {}.**", analysis::format_value(own->expected, index))
                                          : tr("**It should not be written.**");
}

DisplayText text_of_accesses(const Relation& relation, uint32_t block) {
    const auto number = static_cast<uint32_t>(relation.question.selection.number);
    const Shape& shape = relation.shape;
    const std::string who = relation.question.selection.kind == view::Selection::Kind::Thread
                                ? analysis::format_thread(shape, number, true)
                                : tr("Block {}", analysis::to_text(BlockIndex::nth(number, shape.grid), shape.grid));
    const std::string read = global_cells(relation, &RelatedCells::OfArray::read),
                      written = global_cells(relation, &RelatedCells::OfArray::written),
                      shared = shared_cells(relation, block);
    return {read.empty() && written.empty() ? tr("{} uses no global memory.", who)
            : read.empty()                  ? tr("{} writes {}.", who, written)
            : written.empty()               ? tr("{} reads {}.", who, read)
                                            : tr("{} reads {}, and writes {}.", who, read, written),
            shared.empty() ? "" : tr("In shared memory it uses {}.", shared)};
}

DisplayText text_of_relation(const Display& display) {
    const Relation& relation = *display.relation;
    const view::Selection& subject = relation.question.selection;
    const uint32_t block = display.overview ? display.overview->block : display.memory_view->memory().block.value_or(0);
    if (relation.question.kind == Relation::Kind::Accesses) return text_of_accesses(relation, block);

    const bool back = relation.question.kind == Relation::Kind::Sources;
    std::string name =
        view::cell_name(relation.arrays[relation.index_of(subject.memory.name).value_or(0)].spec, subject.number);
    const view::Overview::Entry* entry = display.overview ? display.overview->find(subject.memory.name) : nullptr;
    const auto cell = static_cast<size_t>(subject.number);
    // The value on screen may be another than the one that is followed.
    if (entry != nullptr && entry->view->holds(subject.number) && entry->view->has_value(cell) &&
        entry->view->memory() == subject.memory &&
        (!entry->is_written || relation.question.writes || (!entry->view->partial() && (back || subject.memory.block))))
        name += " = " + entry->view->format_value(cell);
    const std::string cells =
                          global_cells(relation, back ? &RelatedCells::OfArray::read : &RelatedCells::OfArray::written),
                      shared = shared_cells(relation, block), wrong = back ? expected_value(display, subject) : "";
    const std::string headline = back            ? cells.empty() ? tr("{} is not computed from any input cell.", name)
                                                                 : tr("{} comes from {}.", name, cells)
                                 : cells.empty() ? tr("No result is computed from {}.", name)
                                                 : tr("{} goes into {}.", name, cells);
    return {headline + (wrong.empty() ? "" : " " + wrong),
            cells.empty() ? tr("Warpbook follows only the values. A cell that is used only in an index or a condition "
                               "is not a source.")
            : shared.empty() ? ""
                             : tr("In shared memory it passes through {}.", shared)};
}

DisplayText text_of_rounds(const Display& display) {
    if (!display.rounds) return {tr("Following the values…")};
    const replay::Rounds& rounds = *display.rounds;
    if (rounds.rows.empty())
        return {tr("This block writes no shared memory and updates no array in place, so it has no rounds.")};
    std::optional<replay::Rounds::Place> place = pinned_place(display);
    if (!place) place = rounds.richest();
    const std::string detail =
        rounds.cut_short ? tr("There is too much to draw, so only the first rounds and cells are shown.")
        : std::ranges::any_of(rounds.rows, &replay::Rounds::Row::is_shuffle)
            ? tr("Each row is one shuffle, or one step between barriers. The lines lead from each value to those "
                 "computed from it.")
            : tr("Each row is one step between barriers. The lines lead from each value to those computed from it.");
    if (!place) return {tr("No round uses a value that an earlier round left in this array."), detail};
    const replay::Rounds::Row& row = rounds.rows[place->row];
    const replay::Rounds::Tree tree = rounds.tree_of(*place);
    const std::string& value = row.cells[place->column].value;
    const uint32_t cell = row.first_cell + place->column;
    const std::string name =
        (row.is_shuffle() ? tr("The value of thread {}", cell) : fmt::format("{}[{}]", row.memory.name, cell)) +
        (value.empty() ? "" : " = " + value);
    if (tree.rounds == 0) return {tr("{} does not use an earlier round.", name), detail};
    const std::string cells = tree.leaves == rounds.rows.front().cells.size()
                                  ? tr_count(tree.leaves, "the one cell", "all {} cells")
                                  : tr_count(tree.leaves, "{} cell", "{} cells");
    return {
        tr_count(tree.rounds, "{1} comes from {2}, in {0} round.", "{1} comes from {2}, in {0} rounds.", name, cells),
        detail};
}

// Where cells differ, that is the news.
DisplayText with_differences(DisplayText text, const Display& display) {
    const std::string& kernel = display.differences->expected->kernel;
    const std::string other = kernel.empty() ? tr("the solution") : kernel;
    for (const view::Differences::OfBuffer& buffer : display.differences->buffers) {
        if (buffer.cells.empty()) continue;
        const std::string wrong = expected_value(display, display.pinned);
        return {tr_count(buffer.cells.size(), "**{0} cell of {1} differs** from the result of {2}.",
                         "**{0} cells of {1} differ** from the result of {2}.", buffer.name, other),
                !wrong.empty()     ? fmt::format("{}[{}]: {}", display.pinned.memory.name, display.pinned.number,
                                                 without_emphasis(wrong))
                : display.overview ? tr("Click a marked cell to see where its value came from.")
                                   : "",
                wrong.empty()};
    }
    text.invites_click = false;
    text.detail = tr("In this launch, every cell has the value that {} gives.", other);
    return text;
}

}  // namespace

std::optional<replay::Rounds::Place> pinned_place(const Display& display) {
    const view::Selection& pinned = display.pinned;
    if (pinned.kind == view::Selection::Kind::Thread &&
        display.rounds->shape.block_of(static_cast<uint32_t>(pinned.number)) == display.rounds->block)
        for (auto row = static_cast<uint32_t>(display.rounds->rows.size()); row-- > 0;) {
            const std::vector<replay::Rounds::Cell>& cells = display.rounds->rows[row].cells;
            if (const auto own = std::ranges::find(cells, pinned.number, &replay::Rounds::Cell::writer);
                own != cells.end())
                return replay::Rounds::Place{row, static_cast<uint32_t>(own - cells.begin())};
        }
    return pinned.kind == view::Selection::Kind::Cell ? display.rounds->last_write(pinned.memory.name, pinned.number)
                                                      : std::nullopt;
}

DisplayText text_of(const Display& display) {
    if (display.layout == view::Layout::Rounds) return text_of_rounds(display);
    if (display.relation) return text_of_relation(display);
    const DisplayText text{
        display.memory_view->summary,
        display.overview ? tr("Click a result to see where its value came from, or an input to see what it affects.")
                         : "",
        true};
    return display.differences && !display.memory_view->partial() ? with_differences(text, display) : text;
}

}  // namespace wb::picture
