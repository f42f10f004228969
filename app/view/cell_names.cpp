#include "view/cell_names.hpp"

#include "text/text.hpp"

namespace wb::view {

std::string cell_name(const BufferSpec& spec, int64_t cell) {
    if (spec.extent.rank() == 1 || static_cast<uint64_t>(cell) >= spec.extent.count())
        return fmt::format("{}[{}]", spec.name, cell);
    const CellIndex at = CellIndex::nth(static_cast<uint32_t>(cell), spec.extent);
    return spec.name + (spec.extent.rank() == 3 ? fmt::format("[{}]", at.z) : "") + fmt::format("[{}][{}]", at.y, at.x);
}

std::string list_of_cells(std::span<const int64_t> cells, size_t max_runs) {
    std::string text;
    for (size_t first = 0, runs = 0; first < cells.size(); ++runs) {
        if (runs == max_runs) return text + ", …";
        size_t last = first;
        while (last + 1 < cells.size() && cells[last + 1] == cells[last] + 1) ++last;
        text += (runs == 0 ? "" : ", ") + fmt::format("[{}]", cells[first]);
        if (last != first) text += fmt::format("–[{}]", cells[last]);
        first = last + 1;
    }
    return text;
}

std::string describe_cells(const BufferSpec& spec, std::span<const int64_t> cells) {
    const int64_t first = cells.front(), last = cells.back(), count = std::ssize(cells), width = spec.extent.x;
    const std::string& name = spec.name;
    if (count == 1) return cell_name(spec, first);
    if (count == 2 && spec.extent.rank() == 1)
        return fmt::format("{}, {}", cell_name(spec, first), cell_name(spec, last));
    const bool inside = first >= 0 && static_cast<uint64_t>(last) < spec.extent.count();
    if (inside && cells.size() == spec.cells())
        return tr_count(cells.size(), "the one cell of {1}", "all {0} cells of {1}", name);
    const bool is_run = last - first + 1 == count;
    if (inside && spec.extent.rank() == 2) {
        const bool one_row = first / width == last / width;
        const bool one_column = std::ranges::all_of(cells, [&](int64_t cell) { return cell % width == first % width; });
        if (one_row && count == width) return tr("row {} of {}", first / width, name);
        if (one_column && count == spec.extent.y) return tr("column {} of {}", first % width, name);
        if (one_row)
            return tr_count(cells.size(), "{0} cell in row {1} of {2}", "{0} cells in row {1} of {2}", first / width,
                            name);
        if (one_column)
            return tr_count(cells.size(), "{0} cell in column {1} of {2}", "{0} cells in column {1} of {2}",
                            first % width, name);
    }
    if (is_run && spec.extent.rank() == 1) return tr("{} to {}", cell_name(spec, first), cell_name(spec, last));
    return tr_count(cells.size(), "{0} cell of {1}", "{0} cells of {1}", name);
}

}  // namespace wb::view
