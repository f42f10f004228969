#include "workbook/viewer.hpp"

#include <utility>

#include "view/memory_choice.hpp"

namespace wb::workbook {

using view::Layout;
using view::Selection;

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

void Viewer::show(replay::MemoryRef memory) {
    pinned = in_memory(pinned, memory_);
    wanted_ = std::move(memory);
}

// Among several arrays, a new pin chooses whose shared memory is shown.
void Viewer::pin(const Selection& selection) {
    pinned = pinned == shortest(selection) ? Selection{} : shortest(selection);
    forward = false;
    if (chosen_layout_ == Layout::AllMemory && !memory_.block) wanted_.block.reset();
}

Selection Viewer::shortest(Selection selection) const {
    if (selection.memory == replay::MemoryRef{memory_.name, memory_.block}) selection.memory = {};
    return selection;
}

// A thread that is only pointed at is followed too, unless that would replay a large launch.
bool Viewer::follows_pointer(const launch::LaunchResult& result) const {
    return hovered && hovered.kind != Selection::Kind::Cell && chosen_layout_ == Layout::AllMemory &&
           result.launch.shape.threads() <= launch::kMaxDebugThreads;
}

std::optional<uint32_t> Viewer::shown_block(const launch::LaunchResult& result) const {
    const std::optional<uint32_t> block = follows_pointer(result) ? block_of(hovered, result)
                                          : wanted_.block         ? wanted_.block
                                                                  : block_of(in_memory(pinned, memory_), result);
    return block ? std::optional(std::min(*block, result.launch.shape.blocks() - 1)) : std::nullopt;
}

void Viewer::update_choices(const Pipeline& pipeline) {
    const launch::LaunchResultPointer& result = pipeline.last_good();
    const bool is_new = std::exchange(result_, result).lock() != result;
    if (is_new) {
        overview_.reset();
        images_ = view::image_shapes(*result);
    }
    if (std::exchange(listed_, pipeline.debug_run()) != pipeline.debug_run() || is_new) {
        // The debug run may still be of the launch before, and then counts only if that was of the same kernel.
        const bool fits = listed_ && listed_->of->kernel->name == result->kernel->name;
        memories_ = view::memories_in(*result, fits ? listed_.get() : nullptr);
        has_rounds_ = fits && replay::may_have_rounds(*listed_->input.program);
    }
    chosen_layout_ =
        view::choose_layout({.colour = colour_, .memory = wanted_, .flat = flat, .hidden = hidden, .layout = layout},
                            wants_gpu_ && layout == Layout::Automatic ? 1 : memories_.size(), has_rounds_);
    memory_ =
        view::choose_memory(*result, memories_, chosen_layout_ == Layout::OneArray ? wanted_ : replay::MemoryRef{});
    pinned = shortest(pinned);
}

void Viewer::show_whole_buffer(const Pipeline& pipeline) {
    view::MemoryViewPointer& shown = display_.memory_view;
    const launch::LaunchResultPointer& result = pipeline.last_good();
    const auto& on_gpu = pipeline.gpu_result();
    const bool wants_gpu = wants_gpu_ && chosen_layout_ == Layout::OneArray;
    if (wants_gpu && !on_gpu && shown && shown->from_gpu()) return;
    const auto index = static_cast<size_t>(std::ranges::find(memories_, memory_) - memories_.begin());
    const bool from_gpu = wants_gpu && on_gpu && on_gpu->ran();
    const launch::CountedTrace& traced = from_gpu ? on_gpu->traced : result->traced;
    if (!shown || &shown->buffer != &traced.trace.buffers[index])
        shown = from_gpu ? view::memory_view_of(on_gpu, traced, index, &result->traced.trace.buffers[index])
                         : view::memory_view_of(result, traced, index);
}

void Viewer::update_memory_view(Workbook& book) {
    const std::vector<BufferTrace>& buffers = book.pipeline.last_good()->traced.trace.buffers;
    const bool is_buffer =
        std::ranges::any_of(buffers, [&](const BufferTrace& buffer) { return buffer.spec.name == memory_.name; });
    if (chosen_layout_ == Layout::AllMemory) {
        if (const view::Overview::Entry* main = overview_ ? overview_->find(memory_.name) : nullptr)
            display_.memory_view = main->view;
    } else if (is_buffer && !memory_.reads && (!position || chosen_layout_ == Layout::Rounds)) {
        show_whole_buffer(book.pipeline);
    } else {
        const tasks::QueryResult<view::MemoryView> replayed = book.replays.memory_view(memory_, position);
        if (replayed.value) display_.memory_view = replayed.value;
        error_ = replayed.error;
    }
}

// The buffers of a new launch are shown at once. The other arrays stay as they were until its replay has come.
void Viewer::update_overview(Workbook& book) {
    const launch::LaunchResultPointer& result = book.pipeline.last_good();
    const size_t buffers = result->traced.trace.buffers.size();
    if (!overview_ && !(position && display_.overview)) {
        view::Overview first = view::overview_of(result);
        if (const view::OverviewPointer& old = display_.overview) {
            first.block = old->block;
            for (const view::Overview::Entry& entry : old->arrays)
                if (std::ranges::count(std::span(memories_).subspan(buffers), entry.view->buffer.spec.name,
                                       &replay::MemoryRef::name) != 0)
                    first.arrays.push_back(entry);
        }
        overview_ = std::make_shared<view::Overview>(std::move(first));
    }
    // A large launch is replayed only if something needs that.
    if (result->launch.shape.threads() > launch::kMaxDebugThreads && memories_.size() == buffers && !pinned &&
        !position && overview_ && !overview_->arrays.front().view->partial())
        return;
    const tasks::QueryResult<view::Overview> replayed = book.replays.flow.overview(shown_block(*result), position);
    if (replayed.value) overview_ = replayed.value;
    (position ? error_ : remark_) = replayed.error;
}

void Viewer::update_relation(Workbook& book) {
    const launch::LaunchResult& result = *book.pipeline.last_good();
    const std::optional<view::Relation::Question> question =
        overview_
            ? question_for(in_memory(follows_pointer(result) ? hovered : pinned, memory_), forward, *overview_, result)
            : std::nullopt;
    if (!question) return display_.relation.reset();
    const tasks::QueryResult<view::Relation> answer = book.replays.flow.relation(*question);
    if (answer.value || !answer.error.empty() || !listed_ || listed_->of.get() != &result)
        display_.relation = answer.value;
    if (!answer.error.empty()) remark_ = answer.error;
}

void Viewer::update_rounds(Workbook& book) {
    const tasks::QueryResult<replay::Rounds> rounds =
        book.replays.flow.rounds(shown_block(*book.pipeline.last_good()).value_or(0), wanted_.name);
    if (rounds.value) display_.rounds = rounds.value;
    if (!rounds.error.empty()) error_ = rounds.error;
}

void Viewer::update_inspected(Workbook& book) {
    const Selection selected = shortest(selection());
    const view::Overview::Entry* entry = overview_ && !hidden ? overview_->find(selected.memory.name) : nullptr;
    inspected_ = entry != nullptr ? entry->view : nullptr;
    if (entry == nullptr || entry->is_written || chosen_layout_ != Layout::AllMemory) return;
    if (book.pipeline.last_good()->launch.shape.threads() > launch::kMaxDebugThreads && selected != pinned) return;
    if (const view::MemoryViewPointer reads =
            book.replays.memory_view({selected.memory.name, std::nullopt, true}, position).value)
        inspected_ = reads;
}

void Viewer::update(Workbook& book) {
    if (!book.pipeline.last_good()) return;
    const view::Display before = display_;
    update_choices(book.pipeline);
    error_.clear();
    remark_.clear();
    if (memories_.empty()) {
        display_ = blank_ = {};
        return inspected_.reset();
    }
    const bool is_pinned_elsewhere = !pinned.memory.name.empty();
    if (chosen_layout_ != Layout::OneArray || is_pinned_elsewhere) update_overview(book);
    update_memory_view(book);
    if (chosen_layout_ == Layout::AllMemory || (chosen_layout_ == Layout::OneArray && is_pinned_elsewhere))
        update_relation(book);
    else
        display_.relation.reset();
    if (chosen_layout_ == Layout::Rounds) update_rounds(book);
    const tasks::QueryResult<view::Differences> differences = book.replays.flow.differences(reference, expected);
    display_.differences = differences.value;
    if (!differences.error.empty()) remark_ = differences.error;
    if (!display_.memory_view) return;

    if (chosen_layout_ != Layout::Rounds) display_.rounds.reset();
    if (chosen_layout_ != Layout::AllMemory || overview_)
        display_.overview = chosen_layout_ == Layout::AllMemory ? overview_ : nullptr;
    display_.layout = chosen_layout_;
    display_.colour = needs_gpu(colour_) && !display_.memory_view->from_gpu() ? view::ColourBy::Block : colour_;
    display_.images = images_;
    display_.content = choose_content(content, display_);
    display_.flat = flat;
    display_.overlay = overlay;
    display_.pinned = in_memory(pinned, memory_);
    display_.followed_thread = followed_thread;
    if (display_.memory_view != before.memory_view || display_.overview != before.overview ||
        display_.content != before.content || display_.flat != before.flat)
        blank_ = {};
    if (hidden && !blank_.memory_view) blank_ = blank_display(display_);
    update_inspected(book);
    point();
}

void Viewer::point() {
    if (!memory_view()) return;
    const Selection selected = shortest(selection());
    if (inspected_ && inspected_->buffer.spec.name != selected.memory.name) inspected_.reset();
    const bool is_there = selected.memory.name.empty() || inspected_;
    if (std::exchange(highlighted_, inspected()) != inspected() || selected != highlight_.selection)
        highlight_ = is_there ? highlight_of(*inspected(), selected) : view::Highlight{};
}

}  // namespace wb::workbook
