#include "workbook/viewer.hpp"

#include <utility>

#include "workbook/memories.hpp"

namespace wb::workbook {

ColourBy Viewer::colour() const {
    return needs_gpu(colour_) && !(sheet() && sheet()->from_gpu()) ? ColourBy::Block : colour_;
}

void Viewer::colour_by(ColourBy by) {
    colour_ = by;
    wants_gpu_ |= needs_gpu(by);
}

void Viewer::show_gpu(bool wanted) {
    wants_gpu_ = wanted;
    if (!wanted && needs_gpu(colour_)) colour_ = ColourBy::Block;
}

void Viewer::show_whole_buffer(const Pipeline& results) {
    const OutcomePointer& outcome = results.last_good();
    const auto& on_gpu = results.gpu_outcome();
    if (wants_gpu_ && !on_gpu && sheet_ && sheet_->from_gpu()) return;
    const auto index = static_cast<size_t>(std::ranges::find(memories_, memory_) - memories_.begin());
    const bool from_gpu = wants_gpu_ && on_gpu && on_gpu->ran();
    const Traced& traced = from_gpu ? on_gpu->traced : outcome->traced;
    if (!sheet_ || &sheet_->buffer != &traced.trace.buffers[index])
        sheet_ = from_gpu ? sheet_of(on_gpu, traced, index, &outcome->traced.trace.buffers[index])
                          : sheet_of(outcome, traced, index);
}

void Viewer::update(Workbook& book) {
    const SheetPointer before = sheet_;
    if (!book.results.last_good()) return;
    memories_ = memories_in(*book.results.last_good(), book.results.review().get());
    memory_ = choose_memory(*book.results.last_good(), memories_, wanted_);
    if (memories_.empty())
        sheet_.reset();
    else if (!memory_.block && !memory_.reads && !position)
        show_whole_buffer(book.results);
    else if (SheetPointer replayed = book.study.sheet(memory_, position))
        sheet_ = std::move(replayed);
    if (sheet_ != before) blank_.reset();
    if (hidden && sheet_ && !blank_) blank_ = blank_sheet(*sheet_);
    if (std::exchange(highlighted_, sheet()) != sheet()) highlight_ = {};
    point();
}

void Viewer::point() {
    const Focus focus = hovered ? hovered : pinned;
    if (sheet_ && focus != highlight_.focus) highlight_ = highlight_of(*sheet(), focus);
}

}  // namespace wb::workbook
