#include "view/display.hpp"

#include "view/memory_choice.hpp"

namespace wb::view {
namespace {

// What the layout and the pin need of the way that values take. Throws Unsupported if that is too long to follow.
void follow_values(Display& display, const launch::DebugRun& debug_run, const ViewOptions& options,
                   const std::stop_token& cancel) {
    const launch::LaunchResultPointer& result = debug_run.of;
    const replay::Dataflow flow(debug_run.input, cancel);
    const std::optional<uint32_t> block =
        options.memory.block ? options.memory.block : block_of(display.pinned, *result);
    if (display.layout == Layout::Rounds) {
        display.rounds = std::make_shared<replay::Rounds>(rounds_of(
            flow, std::min(block.value_or(0), result->launch.shape.blocks() - 1), options.memory.name, cancel));
        return;
    }
    const auto overview = std::make_shared<Overview>(
        overview_of(result, flow, block,
                    options.detail == DetailView::Timeline ? std::optional(options.step) : std::nullopt, cancel));
    if (display.layout == Layout::AllMemory) {
        display.overview = overview;
        if (const Overview::Entry* main = overview->find(display.memory_view->buffer.spec.name))
            display.memory_view = main->view;
    }
    if (const auto question = question_for(display.pinned, options.forward, *overview, *result))
        display.relation = std::make_shared<Relation>(relation_of(flow, *question, cancel));
}

}  // namespace

// A view that names an array, or that asks a question about one, has chosen that array.
Layout choose_layout(const ViewOptions& options, size_t arrays, bool has_rounds) {
    if (options.layout == Layout::Rounds && has_rounds && !options.hidden) return Layout::Rounds;
    if (options.layout == Layout::OneArray || arrays < 2 || needs_gpu(options.colour)) return Layout::OneArray;
    const bool is_about_one = !options.memory.name.empty() || options.memory.reads || options.flat;
    return options.layout == Layout::Automatic && is_about_one ? Layout::OneArray : Layout::AllMemory;
}

bool can_show_image(const Display& display) {
    return display.layout == Layout::AllMemory
               ? !display.images.empty()
               : display.layout == Layout::OneArray && display.images.contains(display.memory_view->buffer.spec.name);
}

CellContent choose_content(CellContent wanted, const Display& display) {
    if (wanted == CellContent::Values || wanted == CellContent::Indices) return wanted;
    const bool has_picture =
        std::ranges::any_of(display.images, [](const auto& image) { return image.second.is_picture; });
    if (can_show_image(display) && (wanted == CellContent::Image || has_picture)) return CellContent::Image;
    const bool is_plain = display.layout == Layout::OneArray && display.colour != ColourBy::Value &&
                          display.memory_view->holds_only_indices;
    return is_plain ? CellContent::Indices : CellContent::Values;
}

ImageShapes image_shapes(const launch::LaunchResult& result) {
    ImageShapes images;
    for (const BufferTrace& buffer : result.traced.trace.buffers)
        if (const std::optional<ImageShape> shape = image_shape(result, buffer.spec)) images[buffer.spec.name] = *shape;
    return images;
}

Selection in_memory(Selection selection, const replay::MemoryRef& shown) {
    if (selection.kind == Selection::Kind::Cell && selection.memory.name.empty())
        selection.memory = {shown.name, shown.block};
    return selection;
}

Display display_of(launch::Runner& runner, const launch::LaunchResultPointer& result, const ViewOptions& options,
                   const std::stop_token& cancel) {
    const launch::DebugRunPointer debug_run = runner.debug_run(result, cancel);
    const size_t arrays = memories_in(*result, debug_run.get()).size();
    const Layout layout = choose_layout(options, arrays, replay::may_have_rounds(*debug_run->input.program));
    const DetailView detail = layout == Layout::Rounds ? DetailView::None : options.detail;
    Display display{
        .layout = layout,
        .colour = needs_gpu(options.colour) ? ColourBy::Block : options.colour,
        .flat = options.flat,
        .overlay = options.overlay,
        .images = image_shapes(*result),
        .memory_view = memory_view_for(runner, result,
                                       {.memory = layout == Layout::OneArray ? options.memory : replay::MemoryRef{},
                                        .detail = detail,
                                        .step = options.step},
                                       cancel)};
    if (!display.memory_view) return display;
    display.pinned = in_memory(options.pinned, display.memory_view->memory());
    try {
        if (!options.reference.empty())
            display.differences = differences_of(*result, run_reference(*result, options.reference, cancel));
        else if (options.expected && options.expected->applies_to(result->launch))
            display.differences = differences_of(*result, options.expected);
    } catch (const std::runtime_error& error) {
        display.remark = error.what();
    }

    const bool is_pinned_elsewhere = display.pinned.kind == Selection::Kind::Cell &&
                                     display.pinned != display.memory_view->selection(display.pinned.number);
    // A large launch is replayed only if something needs that.
    if (layout == Layout::AllMemory && result->launch.shape.threads() > launch::kMaxDebugThreads &&
        arrays == result->traced.coverage.size() && !display.pinned && detail != DetailView::Timeline) {
        display.overview = std::make_shared<Overview>(overview_of(result));
    } else if (layout != Layout::OneArray || is_pinned_elsewhere) {
        try {
            follow_values(display, *debug_run, options, cancel);
        } catch (const Unsupported& limit) {
            display.remark = limit.what();
            if (!display.overview) display.layout = Layout::OneArray;
        }
    }
    display.content = choose_content(options.content, display);
    return display;
}

Display blank_display(const Display& display) {
    Display blank{
        .layout = display.overview ? Layout::AllMemory : Layout::OneArray,
        .content = display.overview || display.content == CellContent::Image ? display.content : CellContent::Indices,
        .flat = display.flat,
        .images = display.images,
        .memory_view = blank_memory_view(*display.memory_view)};
    if (display.overview) blank.overview = std::make_shared<Overview>(blank_overview(*display.overview));
    return blank;
}

}  // namespace wb::view
