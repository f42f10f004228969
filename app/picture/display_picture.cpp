#include "picture/image_section.hpp"
#include "picture/scenes.hpp"
#include "text/text.hpp"

namespace wb::picture {
namespace {

using view::Relation;

std::optional<Spotlight> spotlight_on(const view::MemoryView& shown, const Relation* relation, const Theme& theme) {
    const std::optional<size_t> array = relation != nullptr ? relation->index_of(shown.buffer.spec.name) : std::nullopt;
    if (!array) return std::nullopt;
    const view::Selection& subject = relation->question.selection;
    const bool is_here = subject.memory == replay::MemoryRef{shown.memory().name, shown.memory().block};
    return Spotlight{relation->lit_in(shown), colour_in(*relation, *array, theme),
                     is_here ? std::optional(subject.number) : std::nullopt};
}

std::vector<LegendEntry> legend_of(const Relation& relation, bool partial, const Theme& theme) {
    const Relation::Kind kind = relation.question.kind;
    std::vector<CellStyle> lit;
    for (size_t array = 0; array < relation.arrays.size(); ++array) {
        const replay::RelatedCells::OfArray& cells = relation.related.arrays[array];
        const Colour colour = colour_in(relation, array, theme);
        if (cells.read.size() + cells.written.size() + cells.shared.size() != 0 &&
            std::ranges::count(lit, colour, &CellStyle::fill) == 0)
            lit.push_back({Mark::Lit, colour});
    }
    if (lit.empty()) return {};
    std::vector<LegendEntry> entries = {{kind == Relation::Kind::Sources   ? tr("where the value came from")
                                         : kind == Relation::Kind::Effects ? tr("what the value goes into")
                                         : partial                         ? tr("read or written")
                                                                           : tr("read, or written if outlined"),
                                         lit}};
    if (partial)
        entries.push_back({tr("not yet, in this block"), {{Mark::Lit, mix(theme.control, lit.front().fill, 0.3)}}});
    return entries;
}

}  // namespace

Colour colour_in(const Relation& relation, size_t array, const Theme& theme) {
    for (size_t hops = 0; hops < relation.arrays.size() && relation.arrays[array].is_shared(); ++hops) {
        std::vector<size_t> feeding;
        for (const auto& [from, to] : relation.related.links)
            if (to == array && from != array) feeding.push_back(from);
        if (feeding.size() != 1) break;
        array = feeding.front();
    }
    return theme.category(array);
}

// A replay may still be of the launch before, whose buffer had another size.
std::optional<Scene> image_scene(const view::Display& display, const ColouringPointer& colouring) {
    const BufferSpec& spec = colouring->memory_view().buffer.spec;
    const auto found = display.images.find(spec.name);
    if (display.content != view::CellContent::Image || found == display.images.end()) return std::nullopt;
    const view::ImageShape& shape = found->second;
    if (uint64_t{shape.width} * shape.height * shape.channels != spec.cells()) return std::nullopt;
    Section section = image_section(colouring, shape, display.overlay);
    section.top = {0, kCaptionEms};
    section.memory = spec.name;
    return Scene{{section}};
}

DisplayPicture::DisplayPicture(view::Display display, const Theme& theme) : display_(std::move(display)) {
    const CellOptions options{.shows_values = display_.content != view::CellContent::Indices,
                              .among_others = display_.overview != nullptr,
                              .differences = display_.differences};
    main_ = std::make_shared<Colouring>(display_.memory_view, display_.colour, theme, options);
    const auto add = [&](const view::MemoryViewPointer& shown) {
        CellOptions own = options;
        own.spotlight = spotlight_on(*shown, display_.relation.get(), theme);
        arrays_.push_back(shown == display_.memory_view && !own.spotlight
                              ? main_
                              : std::make_shared<Colouring>(shown, display_.colour, theme, std::move(own)));
    };
    if (!display_.overview) add(display_.memory_view);
    for (size_t i = 0; display_.overview && i < display_.overview->arrays.size(); ++i)
        add(display_.overview->arrays[i].view);
}

Scene DisplayPicture::scene(SizeInEms room) const {
    if (display_.layout == view::Layout::Rounds)
        return rounds_scene(display_,
                            std::make_shared<Colouring>(display_.memory_view, ColourBy::Thread, main_->theme()), room);
    if (display_.overview) return overview_scene(display_, arrays_, room);
    std::optional<Scene> image = image_scene(display_, arrays_.front());
    return image ? *std::move(image) : memory_scene(arrays_.front(), display_.flat, room);
}

std::vector<LegendEntry> DisplayPicture::legend() const {
    const Theme& theme = main_->theme();
    if (display_.layout == view::Layout::Rounds)
        return {
            {tr("the thread that wrote it in this round"), {{.fill = theme.category(0)}, {.fill = theme.category(1)}}},
            {tr("left as it was"), {{Mark::Untouched}}}};
    std::vector<LegendEntry> entries =
        display_.relation ? legend_of(*display_.relation, display_.memory_view->partial(), theme) : main_->legend();
    const bool has_own_scales = display_.colour == ColourBy::Value || display_.colour == ColourBy::Writes;
    if (display_.overview && !display_.relation && has_own_scales)
        entries.front() = {
            tr("from lowest to highest, in each array"),
            {{.fill = theme.along_ramp(0)}, {.fill = theme.along_ramp(0.5)}, {.fill = theme.along_ramp(1)}}};
    if (!display_.relation && display_.content == view::CellContent::Image && !display_.overlay) entries.clear();
    // The marks of the other arrays, which follow their colours.
    for (const ColouringPointer& array : arrays_) {
        const std::vector<LegendEntry> own = array->legend();
        for (const LegendEntry& entry : std::span(own).subspan(1)) {
            const Mark mark = entry.swatches.front().mark;
            const bool is_seen = mark >= Mark::Never && !(display_.relation && mark == Mark::Several);
            if (is_seen && std::ranges::count(entries, entry.text, &LegendEntry::text) == 0) entries.push_back(entry);
        }
    }
    return entries;
}

}  // namespace wb::picture
