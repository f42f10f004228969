// How the learner is looking at the results: which engine, layout, memory, moment and colouring, and what is pointed
// at.
#pragma once

#include "workbook/workbook.hpp"

namespace wb::workbook {

class Viewer {
public:
    // Brings the display and the highlight up to date with the results and with the choices below. What needs a replay
    // takes a moment, and the old picture stays until then.
    void update(Workbook& book);
    void point();  // only the highlight

    // It has no memory view while no launch with a buffer has run.
    const view::Display& display() const { return hidden && blank_.memory_view ? blank_ : display_; }
    const view::MemoryViewPointer& memory_view() const { return display().memory_view; }
    // Of the array that the highlight's selection is in. For an input that is its reads.
    const view::MemoryViewPointer& inspected() const { return inspected_ ? inspected_ : memory_view(); }
    const std::string& error() const { return error_; }    // of the replay that the picture waits for, if it failed
    const std::string& remark() const { return remark_; }  // why sources or differences cannot be shown
    const view::Highlight& highlight() const { return highlight_; }
    view::ColourBy colour() const;  // one that the memory view can show
    const std::vector<replay::MemoryRef>& memories() const { return memories_; }
    const replay::MemoryRef& memory() const { return memory_; }  // that the memory view is, or soon will be, of
    replay::MemoryRef memory_of(const view::Selection& cell) const { return view::in_memory(cell, memory_).memory; }
    bool has_rounds() const { return has_rounds_; }

    void colour_by(view::ColourBy by);
    void show_gpu(bool wanted);
    bool wants_gpu() const { return wants_gpu_; }
    void show(replay::MemoryRef memory);  // one with no name leaves the choice open; a pinned cell stays in its array
    const replay::MemoryRef& wanted() const { return wanted_; }
    void pin(const view::Selection& selection);  // or lets go of it

    view::Layout layout = view::Layout::Automatic;
    view::CellContent content = view::CellContent::Automatic;
    bool overlay = false, forward = false;
    std::string reference;
    view::ExpectedResultPointer expected;
    bool flat = false;    // also show a 2D or 3D buffer as it lies in memory
    bool hidden = false;  // the display is then blank, as before the launch
    view::Selection hovered, pinned;
    std::optional<size_t> position;            // on the timeline; nothing for the finished launch
    ThreadNumber followed_thread = kNoThread;  // as in view::Display

private:
    view::Selection selection() const { return hovered ? hovered : pinned; }
    view::Selection shortest(view::Selection selection) const;
    bool follows_pointer(const launch::LaunchResult& result) const;
    std::optional<uint32_t> shown_block(const launch::LaunchResult& result) const;
    void update_choices(const Pipeline& pipeline);
    void update_memory_view(Workbook& book);
    void show_whole_buffer(const Pipeline& pipeline);
    void update_overview(Workbook& book);
    void update_relation(Workbook& book);
    void update_rounds(Workbook& book);
    void update_inspected(Workbook& book);

    view::ColourBy colour_ = view::ColourBy::Block;
    bool wants_gpu_ = false, has_rounds_ = false;
    replay::MemoryRef wanted_, memory_;
    std::vector<replay::MemoryRef> memories_;
    launch::DebugRunPointer listed_;  // that `memories_` and `has_rounds_` are of
    std::weak_ptr<const launch::LaunchResult> result_;
    view::Layout chosen_layout_ = view::Layout::OneArray;
    view::OverviewPointer overview_;
    view::ImageShapes images_;
    view::Display display_, blank_;
    view::MemoryViewPointer inspected_, highlighted_;
    view::Highlight highlight_;
    std::string error_, remark_;
};

}  // namespace wb::workbook
