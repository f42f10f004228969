#include "workbook/viewer.hpp"

#include <utility>

#include "view/memory_choice.hpp"

namespace wb::workbook {

view::ColourBy Viewer::colour() const {
    return needs_gpu(colour_) && !(memory_view() && memory_view()->from_gpu()) ? view::ColourBy::Block : colour_;
}

void Viewer::colour_by(view::ColourBy by) {
    colour_ = by;
    wants_gpu_ |= needs_gpu(by);
}

void Viewer::show_gpu(bool wanted) {
    wants_gpu_ = wanted;
    if (!wanted && needs_gpu(colour_)) colour_ = view::ColourBy::Block;
}

void Viewer::show_whole_buffer(const Pipeline& pipeline) {
    const launch::LaunchResultPointer& result = pipeline.last_good();
    const auto& on_gpu = pipeline.gpu_result();
    if (wants_gpu_ && !on_gpu && memory_view_ && memory_view_->from_gpu()) return;
    const auto index = static_cast<size_t>(std::ranges::find(memories_, memory_) - memories_.begin());
    const bool from_gpu = wants_gpu_ && on_gpu && on_gpu->ran();
    const launch::CountedTrace& traced = from_gpu ? on_gpu->traced : result->traced;
    if (!memory_view_ || &memory_view_->buffer != &traced.trace.buffers[index])
        memory_view_ = from_gpu ? view::memory_view_of(on_gpu, traced, index, &result->traced.trace.buffers[index])
                                : view::memory_view_of(result, traced, index);
}

void Viewer::update(Workbook& book) {
    const view::MemoryViewPointer before = memory_view_;
    if (!book.pipeline.last_good()) return;
    memories_ = view::memories_in(*book.pipeline.last_good(), book.pipeline.debug_run().get());
    memory_ = view::choose_memory(*book.pipeline.last_good(), memories_, wanted_);
    error_.clear();
    if (memories_.empty()) {
        memory_view_.reset();
    } else if (!memory_.block && !memory_.reads && !position) {
        show_whole_buffer(book.pipeline);
    } else {
        const tasks::QueryResult<view::MemoryView> replayed = book.replays.memory_view(memory_, position);
        if (replayed.value) memory_view_ = replayed.value;
        error_ = replayed.error;
    }
    if (memory_view_ != before) blank_.reset();
    if (hidden && memory_view_ && !blank_) blank_ = blank_memory_view(*memory_view_);
    if (std::exchange(highlighted_, memory_view()) != memory_view()) highlight_ = {};
    point();
}

void Viewer::point() {
    const view::Selection selection = hovered ? hovered : pinned;
    if (memory_view_ && selection != highlight_.selection) highlight_ = highlight_of(*memory_view(), selection);
}

}  // namespace wb::workbook
