#include "export/launched_slide.hpp"

#include "export/followed_thread.hpp"
#include "launch/gpu_launch.hpp"
#include "text/text.hpp"

namespace wb::exporting {
namespace {

using view::DetailView;

// The colourings that only a GPU can give are those of the buffers as it left them.
void repeat_on_gpu(LaunchedSlide& shown) {
    const view::MemoryView& memory_view = *shown.display.memory_view;
    if (memory_view.snapshot != nullptr) return;
    gpu::Engine engine;
    const auto ran = std::make_shared<launch::GpuLaunchResult>(launch::launch_on_gpu(engine, shown.result));
    if (!ran->ran()) return;
    const auto buffer = static_cast<size_t>(&memory_view.buffer - memory_view.trace.buffers.data());
    shown.display.memory_view = view::memory_view_of(ran, ran->traced, buffer, &memory_view.buffer);
    shown.display.colour = shown.slide.view.colour;
    shown.engine = engine.device().name;
}

std::vector<std::string> remarks_on(const view::ViewOptions& options, const view::Display& display) {
    std::vector<std::string> remarks;
    if (!display.remark.empty()) remarks.push_back(display.remark);
    if (options.detail == DetailView::Occupancy)
        remarks.push_back(tr("The occupancy is left out of this export. Open the launch in Warpbook to see it."));
    if (options.detail == DetailView::Ptx)
        remarks.push_back(tr("The PTX is left out of this export. Open the launch in Warpbook to see it."));
    if (options.detail == DetailView::Race)
        remarks.push_back(
            tr("The two orders of the race are left out of this export. Open the launch in Warpbook to see them."));
    if (!display.memory_view || !display.remark.empty()) return remarks;
    if (options.layout == view::Layout::Rounds && display.layout != view::Layout::Rounds)
        remarks.push_back(tr("This kernel has no rounds to show, so the picture shows its memory."));
    if (options.content == view::CellContent::Image && display.content != view::CellContent::Image &&
        display.layout != view::Layout::Rounds)
        remarks.push_back(tr("No array in this picture has the shape of an image, so its cells are shown."));
    return remarks;
}

}  // namespace

std::optional<size_t> position_of(const workbook::Slide& slide) {
    return slide.view.detail == DetailView::Timeline ? std::optional(slide.view.step) : std::nullopt;
}

LaunchedSlide answer_of(launch::Runner& runner, const workbook::Slide& slide,
                        const launch::LaunchResultPointer& result) {
    LaunchedSlide shown{.slide = slide, .result = result, .engine = tr("CPU engine")};
    if (!result->ran()) return shown;
    if (slide.view.detail == DetailView::Counters) {
        shown.display =
            view::display_of(runner, result, {.memory = slide.view.memory, .layout = view::Layout::OneArray});
        shown.counters = launch::count_by_line(result->traced.trace, record_timeline(runner.debug_run(result)->input));
        return shown;
    }
    view::ViewOptions options = slide.view;
    options.hidden = false;
    shown.display = view::display_of(runner, result, options);
    shown.remarks = remarks_on(options, shown.display);
    if (!shown.display.memory_view) return shown;
    if (view::needs_gpu(options.colour)) repeat_on_gpu(shown);
    if (options.pinned || position_of(slide)) follow_thread(shown, *runner.debug_run(result));
    return shown;
}

// A pinned cell would choose whose shared memory is shown, and so tell which block wrote it.
LaunchedSlide question_of(launch::Runner& runner, const workbook::Slide& slide,
                          const launch::LaunchResultPointer& result) {
    LaunchedSlide shown{.slide = slide, .result = result, .is_question = true, .engine = tr("CPU engine")};
    if (!result->ran()) return shown;
    const view::ViewOptions& own = slide.view;
    const view::Display display = view::display_of(
        runner, result,
        {.memory = own.memory, .flat = own.flat, .hidden = true, .layout = own.layout, .content = own.content});
    if (!display.memory_view) return shown;
    shown.display = blank_display(display);
    const view::Selection pinned = in_memory(own.pinned, display.memory_view->memory());
    const view::Overview::Entry* entry = display.overview ? shown.display.overview->find(pinned.memory.name) : nullptr;
    const view::MemoryView& blank = entry != nullptr ? *entry->view : *shown.display.memory_view;
    if (pinned.kind != view::Selection::Kind::Cell || pinned.memory.name == blank.buffer.spec.name)
        shown.highlight = highlight_of(blank, pinned);
    return shown;
}

}  // namespace wb::exporting
