// The pictures of a launch, laid out to suit the room that they have.
#pragma once

#include "picture/colouring.hpp"

namespace wb::picture {

// The buffer, with the cells that stray writes hit above and below it. `flat` adds it again as it lies in memory.
Scene memory_scene(const ColouringPointer& colouring, bool flat, SizeInEms room);
// The same as a part of a larger scene. An array with one dimension is wrapped at `columns`.
Scene array_scene(const ColouringPointer& colouring, uint32_t columns);

// Nothing unless the display shows that array as an image.
std::optional<Scene> image_scene(const view::Display& display, const ColouringPointer& colouring);

Scene thread_scene(const ColouringPointer& colouring, SizeInEms room);

// The main picture of a display, in whichever layout it has.
class DisplayPicture {
public:
    DisplayPicture(view::Display display, const Theme& theme);

    Scene scene(SizeInEms room) const;
    std::vector<LegendEntry> legend() const;
    const view::Display& display() const { return display_; }
    const ColouringPointer& main() const { return main_; }  // of the display's memory view, with nothing dimmed

private:
    view::Display display_;
    ColouringPointer main_;
    std::vector<ColouringPointer> arrays_;  // one, or those of the overview
};

// A colour for each array that a relation names. An array that only one other feeds has that one's colour.
Colour colour_in(const view::Relation& relation, size_t array, const Theme& theme);

Scene overview_scene(const view::Display& display, const std::vector<ColouringPointer>& arrays, SizeInEms room);
Scene rounds_scene(const view::Display& display, const ColouringPointer& threads, SizeInEms room);

}  // namespace wb::picture
