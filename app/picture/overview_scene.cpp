// All memory in one picture. Values move from the inputs, through shared memory, to the results, and the three groups
// stand in that order: side by side or one beneath another, whichever gives the larger cells.
#include "analysis/formatting.hpp"
#include "picture/scenes.hpp"
#include "text/dialect.hpp"

namespace wb::picture {
namespace {

enum class Arrangement : uint8_t { Columns, Rows, Stack };

Length longer(Length a, Length b) { return {std::max(a.cells, b.cells), std::max(a.ems, b.ems)}; }

// One array with its stray writes, in the scene's cells.
struct Part {
    size_t array = 0;
    Scene scene;
    Length width, height;
};

std::string role_of(const view::Overview& overview, const view::Overview::Entry& entry) {
    const Shape& shape = entry.view->trace.shape;
    if (entry.view->memory().block)
        return shape.blocks() == 1 || entry.view->buffer.spec.extent.x < 8
                   ? tr("shared")
                   : tr("shared, block {}", analysis::to_text(BlockIndex::nth(overview.block, shape.grid), shape.grid));
    if (entry.view->kind() == replay::Array::Kind::Constant) return tr("constant");
    const std::string use = entry.is_written ? entry.is_read ? tr("read and written") : tr("written")
                            : entry.is_read  ? tr("read")
                                             : tr("not used");
    return entry.view->kind() == replay::Array::Kind::Device ? "__device__, " + use : use;
}

// The block's latest part of an array that it reads, and all of its part of one that it writes.
std::vector<Outline> outlines_of(const view::Display& display, const view::MemoryView& shown, const Theme& theme) {
    const view::Relation* relation = display.relation.get();
    std::vector<Outline> outlines;
    Colour colour = theme.text;
    if (const auto array = relation != nullptr ? relation->index_of(shown.buffer.spec.name) : std::nullopt) {
        colour = colour_in(*relation, *array, theme);
        if (relation->question.kind == view::Relation::Kind::Accesses && !shown.partial() &&
            !relation->cells_in(*array, display.overview->block).empty())
            outlines.push_back({relation->related.arrays[*array].written, theme.text, true});
    }
    if (shown.partial() && !shown.memory().block) outlines.push_back({shown.snapshot->in_use_by_block, colour});
    if (shown.partial()) {
        std::set<int64_t> touched;
        const bool follows = display.followed_thread != kNoThread;
        for (const replay::Snapshot::Touch& touch : follows ? shown.snapshot->next_step : shown.snapshot->last_step)
            if (!follows || touch.thread == display.followed_thread) touched.insert(touch.cell);
        outlines.push_back({{touched.begin(), touched.end()}, theme.text, true});
    }
    std::erase_if(outlines, [](const Outline& outline) { return outline.cells.size() > view::Highlight::kMax; });
    return outlines;
}

class OverviewLayout {
public:
    OverviewLayout(const view::Display& display, const std::vector<ColouringPointer>& arrays)
        : display_(display), arrays_(arrays) {
        for (size_t i = 0; i < arrays.size(); ++i) {
            const view::Overview::Entry& entry = display.overview->arrays[i];
            groups_[entry.view->memory().block ? 1 : entry.is_written ? 2 : 0].push_back(i);
            images_.push_back(image_scene(display, arrays[i]));
            largest_ = std::max(largest_, items_of(i));
        }
    }

    std::vector<std::pair<Arrangement, uint32_t>> choices() const {
        std::vector<std::pair<Arrangement, uint32_t>> all;
        const bool has_rows = std::ranges::any_of(
            arrays_, [](const ColouringPointer& a) { return a->memory_view().buffer.spec.extent.rank() > 1; });
        for (const Arrangement way : has_rows ? std::array{Arrangement::Columns, Arrangement::Rows, Arrangement::Stack}
                                              : std::array{Arrangement::Stack, Arrangement::Columns, Arrangement::Rows})
            for (uint32_t columns = 8; columns == 8 || columns / 2 < largest_; columns *= 2)
                all.emplace_back(way, columns);
        return all;
    }

    Scene make(Arrangement way, uint32_t columns) const {
        const bool across = way == Arrangement::Columns;
        const Length gap = across ? Length{0, 2.4} : Length{0, 0.2},
                     between = way == Arrangement::Rows ? Length{0, 1.2} : Length{0, 0.2};
        std::vector<std::vector<Part>> groups;
        std::vector<Length> lengths;  // of each group, along its own line
        Length longest;
        for (const std::vector<size_t>& members : groups_) {
            if (members.empty()) continue;
            Length length;
            groups.emplace_back();
            for (const size_t array : members) {
                const Part& part = groups.back().emplace_back(part_for(array, columns));
                length = length + (way == Arrangement::Rows ? part.width : part.height) + between;
            }
            longest = longer(longest, lengths.emplace_back(length));
        }
        Scene scene;
        std::map<size_t, size_t> bodies;  // the section of each array
        Length x, y;
        for (size_t g = 0; g < groups.size(); ++g) {
            // In a column the spare room is shared out, so that each array faces those that it feeds.
            const Length spare =
                (longest + lengths[g] * -1) * (across ? 0.5 / static_cast<double>(groups[g].size()) : 0);
            Length thickness;
            (across ? y : x) = {};
            for (const Part& part : groups[g]) {
                y = y + spare;
                bodies[part.array] = place(scene, part, x, y);
                if (way == Arrangement::Rows)
                    x = x + part.width + between;
                else
                    y = y + part.height + spare + between;
                thickness = longer(thickness, across ? part.width : part.height);
            }
            if (way != Arrangement::Stack) (across ? x : y) = (across ? x : y) + thickness + gap;
        }
        if (across) add_links(scene, bodies);
        return scene;
    }

private:
    uint64_t items_of(size_t array) const {
        const std::optional<Scene>& image = images_[array];
        return image ? image->count() : arrays_[array]->memory_view().coverage.cells;
    }

    // Beside an array too large to read, a small one gets larger cells.
    Part part_for(size_t array, uint32_t columns) const {
        constexpr uint64_t kReadable = 1024;
        const view::Overview::Entry& entry = display_.overview->arrays[array];
        const double share =
            static_cast<double>(largest_) / static_cast<double>(std::max<uint64_t>(items_of(array), 64));
        const double scale = largest_ > kReadable ? std::max(1.0, std::floor(std::sqrt(share) * 0.6)) : 1;
        const std::optional<Scene>& image = images_[array];
        Part part{array, image ? *image
                               : array_scene(arrays_[array],
                                             std::max(std::bit_floor(static_cast<uint32_t>(columns / scale)), 8U))};
        for (Section& section : part.scene.sections) {
            section.scale = scale;
            if (!section.is_problem) {
                section.caption = entry.view->buffer.spec.name + " · " + role_of(*display_.overview, entry);
                section.outlines = outlines_of(display_, *entry.view, arrays_[array]->theme());
            }
            const Length right = section.left + section.tiling.width(), bottom = section.top + section.tiling.height();
            // A caption may be wider than a narrow array.
            const double overhang = 0.42 * static_cast<double>(section.caption.size()) - 1.4 * right.cells * scale;
            part.width = longer(part.width, {right.cells * scale, right.ems + std::max(overhang, 0.0)});
            part.height = longer(part.height, {bottom.cells * scale, bottom.ems + 0.3});
        }
        return part;
    }

    static size_t place(Scene& scene, const Part& part, Length x, Length y) {
        size_t body = 0;
        for (Section section : part.scene.sections) {
            section.left = section.left + Length{x.cells / section.scale, x.ems};
            section.top = section.top + Length{y.cells / section.scale, y.ems};
            if (!section.is_problem) body = scene.sections.size();
            scene.sections.push_back(std::move(section));
        }
        return body;
    }

    // Only between groups that stand side by side, since any other would cross the cells.
    void add_links(Scene& scene, const std::map<size_t, size_t>& bodies) const {
        if (!display_.relation) return;
        const view::Relation& relation = *display_.relation;
        const auto end_at = [&](size_t array, Link::Side side) -> std::optional<std::pair<size_t, Link::End>> {
            const view::Overview::Entry* entry = display_.overview->find(relation.arrays[array].spec.name);
            if (entry == nullptr) return std::nullopt;
            const auto index = static_cast<size_t>(entry - display_.overview->arrays.data());
            const view::Selection& subject = relation.question.selection;
            const std::vector<int64_t> cells = subject.memory.name == relation.arrays[array].spec.name
                                                   ? std::vector{subject.number}
                                                   : relation.cells_in(array, display_.overview->block);
            const size_t section = bodies.at(index);
            const auto item =
                cells.empty() ? std::nullopt : scene.sections[section].painter->item(cells[cells.size() / 2]);
            size_t group = 0;
            while (std::ranges::count(groups_[group], index) == 0) ++group;
            return item ? std::optional(std::pair(group, Link::End{section, *item, side})) : std::nullopt;
        };
        for (const auto& [from, to] : relation.related.links) {
            const auto start = end_at(from, Link::Side::Right), end = end_at(to, Link::Side::Left);
            if (start && end && (end->first == start->first + 1 || (end->first > start->first && groups_[1].empty())))
                scene.links.push_back(
                    {start->second, end->second, colour_in(relation, from, arrays_.front()->theme())});
        }
    }

    const view::Display& display_;
    const std::vector<ColouringPointer>& arrays_;
    std::array<std::vector<size_t>, 3> groups_;
    std::vector<std::optional<Scene>> images_;
    uint64_t largest_ = 0;
};

}  // namespace

Scene overview_scene(const view::Display& display, const std::vector<ColouringPointer>& arrays, SizeInEms room) {
    const OverviewLayout layout(display, arrays);
    return best_fit(room, layout.choices(),
                    [&](const auto& choice) { return layout.make(choice.first, choice.second); });
}

}  // namespace wb::picture
