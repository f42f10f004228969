#include "analysis/formatting.hpp"
#include "picture/scenes.hpp"

namespace wb::picture {
namespace {

using view::Selection;

class ThreadPainter : public Painter {
public:
    explicit ThreadPainter(ColouringPointer colouring)
        : colouring_(std::move(colouring)), trace_(colouring_->memory_view().trace), shape_(trace_.shape) {
        has_marks_ = std::ranges::any_of(trace_.warps, [](const WarpTrace& warp) { return warp.strayed != 0; });
    }

    CellStyle style(uint64_t item) const override {
        const auto thread = static_cast<ThreadNumber>(item);
        const WarpTrace& warp = trace_.warps[shape_.warp_of(thread)];
        const uint32_t lane = 1U << thread % shape_.block_threads() % kWarpSize;
        return {(warp.strayed & lane) != 0 ? Mark::Stray
                : (warp.wrote & lane) != 0 ? Mark::Plain
                                           : Mark::Idle,
                colouring_->of_thread(thread)};
    }
    Labels labels(uint64_t item) const override {
        return {analysis::to_text(shape_.place(static_cast<ThreadNumber>(item)).thread, shape_.block)};
    }
    std::string widest_label() const override { return labels(shape_.block_threads() - 1).main; }
    bool has_marks() const override { return has_marks_; }
    uint64_t worst(uint64_t first, uint64_t count) const override {
        const auto start = static_cast<ThreadNumber>(first);
        const WarpTrace* warps = &trace_.warps[size_t{shape_.block_of(start)} * shape_.block_warps()];
        const uint32_t local = start % shape_.block_threads();
        for (uint32_t i = local; i < local + count; ++i)
            if ((warps[i / kWarpSize].strayed >> i % kWarpSize & 1) != 0) return first + i - local;
        return first;
    }
    Selection selection(uint64_t item) const override { return {Selection::Kind::Thread, static_cast<int64_t>(item)}; }
    Selection tile_selection(uint32_t block) const override { return {Selection::Kind::Block, block}; }
    std::optional<uint64_t> item(int64_t thread) const override {
        return thread < shape_.threads() ? std::optional<uint64_t>(thread) : std::nullopt;
    }
    std::string tile_caption(uint32_t block) const override {
        return tr("block {}", analysis::to_text(BlockIndex::nth(block, shape_.grid), shape_.grid));
    }

private:
    ColouringPointer colouring_;
    const Trace& trace_;
    const Shape& shape_;
    bool has_marks_ = false;
};

// A block of one dimension wraps after whole warps, and a grid of two keeps its shape.
std::vector<std::pair<uint32_t, uint32_t>> choices_for(const Shape& shape) {
    std::vector<uint32_t> widths = {shape.block.x};
    if (shape.block.rank() == 1 && shape.block.x > kWarpSize) {
        widths.clear();
        for (uint32_t width = kWarpSize; width < shape.block.x && width <= 4 * kWarpSize; width *= 2)
            widths.push_back(width);
    }
    const uint32_t step = shape.grid.rank() == 1 ? 1 : shape.grid.x;
    const uint32_t most = shape.grid.rank() == 2 ? step : shape.blocks();
    std::vector<std::pair<uint32_t, uint32_t>> choices;
    for (const uint32_t width : widths)
        for (uint32_t across = step; across <= most; across += across < 8 * step ? step : across)
            choices.emplace_back(width, across);
    return choices;
}

}  // namespace

Scene thread_scene(const ColouringPointer& colouring, SizeInEms room) {
    constexpr Length kFrame{0, 0.3};
    const Shape& shape = colouring->memory_view().trace.shape;
    const auto painter = std::make_shared<ThreadPainter>(colouring);
    return best_fit(room, choices_for(shape), [&](const auto& choice) {
        Section section{.tiling = {.tiles = shape.blocks(),
                                   .per_tile = shape.block_threads(),
                                   .columns = choice.first,
                                   .across = choice.second},
                        .painter = painter,
                        .left = kFrame,
                        .top = kFrame,
                        .framed = true,
                        .group = shape.block_warps() > 1 ? kWarpSize : 0};
        section.tiling.space_out();
        // Captions only where they leave most of the height to the threads.
        section.captioned = !section.tiling.is_lattice() &&
                            section.tiling.down() * (kNumbersEms + section.tiling.gap_y.ems) < room.height * 0.4;
        if (section.captioned) {
            section.tiling.gap_y.ems += kNumbersEms;
            section.top.ems += kNumbersEms;
        }
        return Scene{{std::move(section)}, true};
    });
}

}  // namespace wb::picture
