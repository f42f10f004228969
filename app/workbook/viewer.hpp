// How the learner is looking at the results: which engine, memory, moment and colouring, and what is pointed at.
#pragma once

#include "workbook/workbook.hpp"

namespace wb::workbook {

class Viewer {
public:
    // Brings the memory view and the highlight up to date with the results and with the choices below. A memory view
    // that needs a replay takes a moment, and the old one stays until then.
    void update(Workbook& book);
    void point();  // only the highlight

    const view::MemoryViewPointer& memory_view() const {
        return hidden && blank_ ? blank_ : memory_view_;
    }  // null while no launch with a buffer has run
    const std::string& error() const { return error_; }  // of the replay that the memory view waits for, if it failed
    const view::Highlight& highlight() const { return highlight_; }
    view::ColourBy colour() const;  // one that the memory view can show
    const std::vector<replay::MemoryRef>& memories() const { return memories_; }
    const replay::MemoryRef& memory() const { return memory_; }  // that the memory view is, or soon will be, of

    void colour_by(view::ColourBy by);
    void show_gpu(bool wanted);
    bool wants_gpu() const { return wants_gpu_; }
    void show(replay::MemoryRef memory) { wanted_ = std::move(memory); }  // one with no name leaves the choice open
    const replay::MemoryRef& wanted() const { return wanted_; }
    void pin(view::Selection selection) { pinned = pinned == selection ? view::Selection{} : selection; }

    view::Layout layout = view::Layout::Automatic;
    view::CellContent content = view::CellContent::Automatic;
    bool overlay = false;
    std::string reference;
    bool flat = false;    // also show a 2D or 3D buffer as it lies in memory
    bool hidden = false;  // the memory view is then blank, as before the launch
    view::Selection hovered, pinned;
    std::optional<size_t> position;  // on the timeline; nothing for the finished launch

private:
    void show_whole_buffer(const Pipeline& pipeline);

    view::ColourBy colour_ = view::ColourBy::Block;
    bool wants_gpu_ = false;
    replay::MemoryRef wanted_, memory_;
    std::vector<replay::MemoryRef> memories_;
    view::MemoryViewPointer memory_view_, blank_, highlighted_;
    view::Highlight highlight_;
    std::string error_;
};

}  // namespace wb::workbook
