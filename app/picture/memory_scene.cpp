#include <cmath>

#include "analysis/formatting.hpp"
#include "picture/scenes.hpp"
#include "text/dialect.hpp"

namespace wb::picture {
namespace {

using view::Selection;

class CellPainter : public Painter {
public:
    explicit CellPainter(ColouringPointer colouring)
        : colouring_(std::move(colouring)), memory_view_(colouring_->memory_view()) {}

    CellStyle style(uint64_t cell) const override { return colouring_->of_cell(cell); }
    Labels labels(uint64_t cell) const override { return colouring_->labels(cell); }
    std::string widest_label() const override { return colouring_->widest_label(); }
    bool has_marks() const override { return colouring_->has_marks(); }
    uint64_t worst(uint64_t first, uint64_t count) const override { return colouring_->worst(first, count); }
    Selection selection(uint64_t cell) const override { return memory_view_.selection(static_cast<int64_t>(cell)); }
    std::optional<uint64_t> item(int64_t cell) const override {
        return memory_view_.holds(cell) ? std::optional<uint64_t>(cell) : std::nullopt;
    }
    std::string tile_caption(uint32_t slice) const override { return fmt::format("z = {}", slice); }

private:
    ColouringPointer colouring_;
    const view::MemoryView& memory_view_;
};

class StrayPainter : public Painter {
public:
    StrayPainter(ColouringPointer colouring, std::span<const int64_t> cells)
        : colouring_(std::move(colouring)), cells_(cells) {}

    CellStyle style(uint64_t i) const override {
        const analysis::WriteIndex& write_index = colouring_->memory_view().write_index;
        const auto times = static_cast<uint32_t>(write_index.logged_writes(cells_[i]));
        return {.mark = Mark::Stray,
                .fill = colouring_->of_thread(write_index.first_logged_writer(cells_[i])),
                .times = times > 1 ? times : 0};
    }
    Labels labels(uint64_t i) const override { return {fmt::format("[{}]", cells_[i])}; }
    std::string widest_label() const override {
        return fmt::format("[{}]", cells_.front() < 0 ? cells_.front() : cells_.back());
    }
    Selection selection(uint64_t i) const override { return colouring_->memory_view().selection(cells_[i]); }
    std::optional<uint64_t> item(int64_t cell) const override {
        const auto found = std::ranges::lower_bound(cells_, cell);
        return found != cells_.end() && *found == cell ? std::optional<uint64_t>(found - cells_.begin()) : std::nullopt;
    }

private:
    ColouringPointer colouring_;
    std::span<const int64_t> cells_;
};

class Layout {
public:
    Layout(const ColouringPointer& colouring, bool flat)
        : colouring_(colouring),
          memory_view_(colouring->memory_view()),
          extent_(memory_view_.buffer.spec.extent),
          cells_(static_cast<uint32_t>(extent_.count())),
          flat_(flat && extent_.rank() > 1),
          painter_(std::make_shared<CellPainter>(colouring)) {}

    // Columns to wrap one dimension at, or slices in a row; and columns for the flat copy.
    std::vector<std::pair<uint32_t, uint32_t>> choices() const {
        std::vector<uint32_t> wraps, mains;
        for (uint32_t columns = 8; columns == 8 || columns / 2 < cells_; columns *= 2)
            wraps.push_back(std::min(columns, cells_));
        for (uint32_t across = 1; across <= extent_.z; across += 1 + across / 8) mains.push_back(across);
        if (extent_.rank() == 1) mains = wraps;
        constexpr uint32_t kLongestLine = 20;
        if (extent_.rank() == 1 && memory_view_.is_text && cells_ <= kLongestLine) mains = {cells_};
        // Wrapped at the width of a row, the flat copy would only repeat the picture.
        std::erase(wraps, extent_.x);
        if (!flat_ || wraps.empty()) wraps = {cells_};
        std::vector<std::pair<uint32_t, uint32_t>> all;
        for (const uint32_t main : mains)
            for (const uint32_t wrap : wraps) all.emplace_back(main, wrap);
        return all;
    }

    Scene make(uint32_t main, uint32_t wrap) const {
        Section body = extent_.rank() == 1 ? wrapped(main) : shaped(main);
        const BufferSpec& spec = memory_view_.buffer.spec;
        body.caption = fmt::format("{}{} {}[{}]",
                                   !memory_view_.memory().block ? ""
                                   : dialect_is_opencl()        ? "__local "
                                                                : "__shared__ ",
                                   name_of(spec.type), spec.name, cells_);
        if (extent_.rank() > 1) body.caption += tr(" as {}", analysis::to_text(extent_));
        Scene scene;
        Length bottom;
        const auto stack = [&](Section section) {
            section.left = body.left;
            section.memory = spec.name;
            section.top = section.top + bottom + Length{0, kCaptionEms};
            bottom = section.top + section.tiling.height() + Length{0, 0.3};
            scene.sections.push_back(std::move(section));
        };
        const auto columns = static_cast<uint32_t>(body.tiling.width().cells);
        if (!memory_view_.write_index.before.empty())
            stack(strays(memory_view_.write_index.before, columns, tr("before the start of {}", spec.name)));
        const Length body_top = bottom + Length{0, kCaptionEms};
        stack(body);
        if (!memory_view_.write_index.after.empty())
            stack(strays(memory_view_.write_index.after, columns, tr("past the end of {}", spec.name)));
        if (flat_) {
            Section copy = wrapped(wrap);
            copy.caption = tr("in memory: row after row");
            copy.group = extent_.x;
            copy.memory = spec.name;
            copy.left = copy.left + body.left + body.tiling.width() + Length{0, 1};
            copy.top = copy.top + body_top;
            scene.sections.push_back(std::move(copy));
        }
        return scene;
    }

private:
    static Length room_for_number(uint32_t largest) {
        return {0, 0.5 * static_cast<double>(std::to_string(largest).size()) + 0.6};
    }

    Section wrapped(uint32_t columns) const {
        return {.tiling = {.per_tile = cells_, .columns = columns},
                .painter = painter_,
                .left = room_for_number(std::max(cells_, 100U)) + Length{0, 0.6},
                .top = {0, kNumbersEms},
                .row_step = columns};
    }

    Section shaped(uint32_t across) const {
        Section section{
            .tiling = {.tiles = extent_.z, .per_tile = extent_.x * extent_.y, .columns = extent_.x, .across = across},
            .painter = painter_,
            .top = {0, kNumbersEms}};
        section.tiling.space_out();
        section.captioned = extent_.z > 1;
        if (!section.tiling.is_lattice()) section.tiling.gap_y.ems += kNumbersEms;
        if (extent_.z > 1) return section;
        section.left = room_for_number(extent_.y);
        section.row_step = 1;
        return section;
    }

    Section strays(std::span<const int64_t> cells, uint32_t columns, std::string caption) const {
        const auto count = static_cast<uint32_t>(cells.size());
        if (memory_view_.coverage.before + memory_view_.coverage.after > limits::kLoggedWrites)
            caption += tr(", the first {} writes", format_count(limits::kLoggedWrites));
        columns = std::max(columns, static_cast<uint32_t>(std::sqrt(count)));
        return {.caption = std::move(caption),
                .tiling = {.per_tile = count, .columns = std::min(columns, count)},
                .painter = std::make_shared<StrayPainter>(colouring_, cells),
                .is_problem = true};
    }

    const ColouringPointer& colouring_;
    const view::MemoryView& memory_view_;
    Dim3 extent_;
    uint32_t cells_;
    bool flat_;
    std::shared_ptr<const Painter> painter_;
};

}  // namespace

Scene array_scene(const ColouringPointer& colouring, uint32_t columns) {
    const Dim3 extent = colouring->memory_view().buffer.spec.extent;
    const uint32_t main =
        extent.rank() == 1 ? std::min(columns, extent.x) : std::clamp(columns / extent.x, 1U, extent.z);
    return Layout(colouring, false).make(main, main);
}

Scene memory_scene(const ColouringPointer& colouring, bool flat, SizeInEms room) {
    const Layout layout(colouring, flat);
    return best_fit(room, layout.choices(),
                    [&](const auto& choice) { return layout.make(choice.first, choice.second); });
}

}  // namespace wb::picture
