// All that the main picture shows, with every automatic choice made. The window and the exports draw from it alike.
#pragma once

#include "launch/runner.hpp"
#include "replay/flow/rounds.hpp"
#include "view/image_shape.hpp"
#include "view/relation.hpp"
#include "view/view_options.hpp"

namespace wb::view {

using ImageShapes = std::map<std::string, ImageShape>;  // of the buffers that can be seen as images

struct Display {
    Layout layout = Layout::OneArray;
    CellContent content = CellContent::Indices;
    ColourBy colour = ColourBy::Block;
    bool flat = false, overlay = false;
    ImageShapes images;
    Selection pinned;                          // a cell's names its array
    ThreadNumber followed_thread = kNoThread;  // on the timeline, where it is about to run a line

    MemoryViewPointer memory_view;  // the one array, or among all of them the main result
    OverviewPointer overview;       // for Layout::AllMemory
    std::shared_ptr<const replay::Rounds> rounds;
    RelationPointer relation;
    DifferencesPointer differences;
    std::string remark;  // from `display_of`: why sources, rounds or differences cannot be shown

    bool operator==(const Display&) const = default;
};

// `arrays` is how many the launch has.
Layout choose_layout(const ViewOptions& options, size_t arrays, bool has_rounds);
// For a display that has its layout, its images and its memory view.
CellContent choose_content(CellContent wanted, const Display& display);
bool can_show_image(const Display& display);
ImageShapes image_shapes(const launch::LaunchResult& result);
// The same selection with the name of its array, where that was left to mean the one that is shown.
Selection in_memory(Selection selection, const replay::MemoryRef& shown);

// What `options` show of a launch that has run, hidden or not. It waits for every replay that is needed. It has no
// memory view if the launch has no memory.
Display display_of(launch::Runner& runner, const launch::LaunchResultPointer& result, const ViewOptions& options,
                   const std::stop_token& cancel = {});
// The same arrays before anything has run.
Display blank_display(const Display& display);

}  // namespace wb::view
