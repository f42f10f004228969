#include "launch/guess/plans.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "launch/launch_origin.hpp"

namespace wb::launch::guess {
namespace {

constexpr uint64_t kMaxPlannedThreads = 16'384;
constexpr size_t kNoSize = SIZE_MAX, kMaxArrangements = 6;

// Which of the sizes the threads count through, along each axis. Loops count through the others.
struct Arrangement {
    enum class Kind : uint8_t {
        Threads,
        BlockEach,  // a block for each of the first size, and its threads for the second
        Flat,       // one index for the product of the two
        Total       // one size for all the threads of a grid with several axes
    };
    Kind kind = Kind::Threads;
    std::array<size_t, 3> along{kNoSize, kNoSize, kNoSize};
    int span_times = 1;  // elements for each thread
};

uint32_t as_side(int64_t value) { return static_cast<uint32_t>(std::clamp<int64_t>(value, 1, INT32_MAX)); }
uint32_t blocks_over(uint64_t elements, uint32_t span) {
    return as_side(static_cast<int64_t>((elements + span - 1) / span));
}

std::vector<Arrangement> arrangements_in_line(const Clues& clues, const BlockChoice& choice) {
    using Kind = Arrangement::Kind;
    const std::vector<Size>& sizes = clues.sizes;
    std::vector<size_t> order(std::min<size_t>(sizes.size(), 3));
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_partition(order, [&](size_t i) { return sizes[i].hint != Size::Hint::X; });
    std::ranges::stable_partition(order, [&](size_t i) { return sizes[i].checked_along == 0; });
    const size_t first = order.front(), second = order.size() > 1 ? order[1] : first;
    std::vector<Arrangement> all;
    const bool has_stride = choice.span != choice.block || clues.has_global_index;
    if (first != second && clues.uses_block[0] && clues.uses_thread[0] && !has_stride)
        for (const auto& [rows, columns] : {std::pair(first, second), {second, first}})
            all.push_back({Kind::BlockEach, {rows, columns, kNoSize}});
    const bool has_product = clues.has_run({sizes[first].name, "*", sizes[second].name}) ||
                             clues.has_run({sizes[second].name, "*", sizes[first].name});
    if (has_product && sizes[first].checked_along != 0) all.push_back({Kind::Flat, {second, first, kNoSize}});
    for (const size_t i : order)
        if (i == first || sizes[first].checked_along != 0) all.push_back({Kind::Threads, {i, kNoSize, kNoSize}});
    if (order.size() == 1 && clues.needs_whole_blocks) all.push_back({Kind::Threads, {first, kNoSize, kNoSize}, 2});
    return all;
}

std::vector<Arrangement> arrangements_of(const Clues& clues, const BlockChoice& choice) {
    const std::vector<Size>& sizes = clues.sizes;
    if (sizes.empty()) return {Arrangement{}};
    if (clues.rank == 1) return arrangements_in_line(clues, choice);
    std::vector<std::pair<int, Arrangement>> scored;
    const size_t count = std::min<size_t>(sizes.size(), 6);
    for (size_t n = 0; n < (clues.rank == 2 ? count * count : count * count * count); ++n) {
        const Arrangement each{.along = {n % count, n / count % count, clues.rank == 2 ? kNoSize : n / count / count}};
        int cost = 0;
        bool is_fair = true;
        for (size_t axis = 0; axis < static_cast<size_t>(clues.rank); ++axis) {
            const Size& size = sizes[each.along[axis]];
            cost += static_cast<size_t>(size.hint) == axis ? 0
                    : size.hint != Size::Hint::None        ? 3
                    : is_named_like(size.name, "k")        ? 2
                                                           : 1;
            cost -= std::cmp_equal(size.checked_along, axis) ? 8 : 0;
            if (std::ranges::count(each.along, each.along[axis]) == 1) continue;
            cost += 4;
            // A square would hide a width that is taken for a height.
            is_fair &= std::cmp_less(count, clues.rank) || std::ranges::count(sizes, Size::Hint::Y, &Size::hint) == 0;
        }
        if (is_fair) scored.emplace_back(cost, each);
    }
    std::ranges::stable_sort(scored, {}, [](const auto& each) { return each.first; });
    std::vector<Arrangement> all;
    for (size_t i = 0; i < std::min(scored.size(), kMaxArrangements); ++i) all.push_back(scored[i].second);
    if (count == 1 && !clues.has_run({"*", sizes[0].name}) && !clues.has_run({sizes[0].name, "*"}))
        all.insert(all.begin() + (sizes[0].checked_along < 0 ? 0 : 1),
                   {Arrangement::Kind::Total, {0, kNoSize, kNoSize}});
    return all;
}

class Planner {
public:
    Planner(const Clues& clues, const BlockChoice& choice, const Settled& settled, const Arrangement& arrangement)
        : clues_(clues), settled_(settled), along_(arrangement.along), span_(choice.span) {
        plan = {.shape = {.block = choice.block}, .sizes = clues.sizes};
        span_.x *= static_cast<uint32_t>(arrangement.span_times);
        ragged_ = !clues.needs_whole_blocks && std::ranges::any_of(clues.sizes, &Size::is_parameter);
        // Without ld*, a row's length is known only for square matrices.
        square_ =
            std::ranges::any_of(clues.row_lengths, [](const std::string& name) { return name.starts_with("ld"); });
        plan.shape.grid = settled.grid.value_or(usual_grid());
        if (arrangement.kind == Arrangement::Kind::Threads) by_threads();
        if (arrangement.kind == Arrangement::Kind::BlockEach) by_blocks();
        if (arrangement.kind == Arrangement::Kind::Flat) flat();
        if (arrangement.kind == Arrangement::Kind::Total) total();
        finish();
    }

    Plan plan;

private:
    Dim3 usual_grid() const {
        Dim3 grid;
        for (int axis = 0; axis < clues_.rank; ++axis)
            if (clues_.uses_block[static_cast<size_t>(axis)])
                grid[axis] = span_[axis] == 1   ? (clues_.rank == 1 ? 16 : 8)
                             : clues_.rank == 1 ? std::max(2U, 128 / span_.x)
                                                : 2;
        if (!ragged_ && !square_ && clues_.uses_block[0] && clues_.rank > 1 && along_[0] != along_[1])
            grid.x += grid.x / 2;
        return grid;
    }

    uint32_t covered(int axis) const { return as_side(int64_t{plan.shape.grid[axis]} * span_[axis]); }

    uint32_t usual_length(int axis) const {
        const uint32_t all = covered(axis);
        if (square_ && axis > 0) return plan.extent.x;
        if (clues_.uses_thread == clues_.uses_block && !clues_.uses_thread[0] && clues_.rank == 1) return 16;
        if (!ragged_) return all;
        if (plan.shape.block[axis] == 1 && span_[axis] == 1) return all;
        const uint32_t spare = clues_.rank == 1 ? all / 16
                               : axis == 0      ? std::min(2U, all / 8)
                               : axis == 1      ? std::min(4U, all / 4)
                                                : 1;
        return all - std::min(std::max(spare, 1U), span_[axis] - 1);
    }

    // Gives the size its value unless it has one, and makes that the buffer's size along the axis.
    uint32_t lay(size_t size, int axis, uint32_t usual) {
        if (size == kNoSize) return plan.extent[axis] = settled_.extent ? (*settled_.extent)[axis] : usual;
        Size& laid = plan.sizes[size];
        if (!laid.value) laid.value = usual;
        if (laid.is_parameter) plan.follows.emplace(laid.name, axis);
        return plan.extent[axis] = as_side(*laid.value);
    }

    void cover(int axis, uint64_t elements) {
        if (settled_.grid || !clues_.uses_block[static_cast<size_t>(axis)]) return;
        // A size that the learner chose may happen to fill the last block.
        const bool hides_no_check = ragged_ && settled_.extent && span_[axis] > 1 && elements % span_[axis] == 0;
        plan.shape.grid[axis] = blocks_over(elements + (hides_no_check ? 1 : 0), span_[axis]);
    }

    uint32_t inner_length(size_t number) const {
        const auto more = static_cast<uint32_t>(number);
        if (square_) return plan.extent.x;
        if (!clues_.is_tiled) return 8 + 2 * more;
        return ragged_ ? span_.x + span_.x / 4 + more : (clues_.rank == 1 ? 1 : 4 + more) * span_.x;
    }

    void by_threads() {
        for (int axis = 0; axis < clues_.rank; ++axis)
            cover(axis, lay(along_[static_cast<size_t>(axis)], axis, usual_length(axis)));
        if (clues_.rank == 1 && clues_.lacks_check && covered(0) > plan.extent.x) {
            plan.wanted = plan.extent.x;
            plan.covered = covered(0);
        }
        if (clues_.rank > 1 || plan.sizes.size() != 2) return;
        // A matrix with a thread for each row, or for each column.
        const size_t own = along_[0], other = 1 - own;
        if (plan.sizes[own].hint != Size::Hint::Y && plan.sizes[own].hint != Size::Hint::X) return;
        const int axis = plan.sizes[own].hint == Size::Hint::Y ? 1 : 0;
        plan.follows.clear();
        lay(own, axis, 0);
        lay(other, 1 - axis, inner_length(0));
    }

    void by_blocks() {
        const uint32_t threads = plan.shape.block.x;
        lay(along_[1], 0, ragged_ ? threads - std::max(threads / 16, 1U) : threads);
        const uint32_t rows = lay(along_[0], 1, settled_.grid ? settled_.grid->x : 6);
        if (!settled_.grid) plan.shape.grid.x = rows;
    }

    void flat() {
        const auto side = static_cast<uint32_t>(std::sqrt(covered(0) - 1));
        const bool is_square = along_[0] == along_[1];
        lay(along_[0], 0, std::max(is_square ? side : side + 1, 1U));
        lay(along_[1], 1, std::max(side, 2U) - 1);
        cover(0, plan.extent.count());
    }

    void total() {
        Size& size = plan.sizes[0];
        for (int axis = 0; axis < clues_.rank; ++axis) plan.extent[axis] = covered(axis);
        if (ragged_ && plan.extent.y > 1) --plan.extent.y;
        if (size.value) plan.extent = {as_side(*size.value)};
        size.value = static_cast<int64_t>(plan.extent.count());
        if (size.is_parameter) plan.follows[size.name] = LaunchOrigin::kAllAxes;
    }

    void finish() {
        size_t inner = 0;
        for (Size& size : plan.sizes) {
            if (size.value) continue;
            const bool counts_all = size.hint == Size::Hint::Count && plan.extent.rank() > 1;
            size.value = counts_all ? static_cast<int64_t>(plan.extent.count()) : inner_length(inner++);
            if (counts_all) plan.follows[size.name] = LaunchOrigin::kAllAxes;
        }
        if (settled_.extent) plan.extent = *settled_.extent;
        Dim3& grid = plan.shape.grid;
        while (!settled_.grid && grid.count() > 2 && grid.count() > kMaxPlannedThreads / plan.shape.block.count()) {
            uint32_t& longest = grid.x >= std::max(grid.y, grid.z) ? grid.x : grid.y >= grid.z ? grid.y : grid.z;
            longest = (longest + 1) / 2;
            plan.is_partial = true;
        }
    }

    const Clues& clues_;
    const Settled& settled_;
    std::array<size_t, 3> along_;
    Dim3 span_;
    bool ragged_ = false, square_ = false;
};

}  // namespace

std::vector<Plan> plans_for(const Clues& clues, const BlockChoice& choice, const Settled& settled) {
    std::vector<Plan> plans;
    for (const Arrangement& arrangement : arrangements_of(clues, choice))
        plans.push_back(Planner(clues, choice, settled, arrangement).plan);
    return plans;
}

}  // namespace wb::launch::guess
