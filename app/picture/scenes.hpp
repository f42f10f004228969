// The two pictures of a launch, laid out to suit the room that they have.
#pragma once

#include "picture/colouring.hpp"

namespace wb::picture {

// The buffer, with the cells that stray writes hit above and below it. `flat` adds it again as it lies in memory.
Scene memory_scene(const ColouringPointer& colouring, bool flat, SizeInEms room);

Scene thread_scene(const ColouringPointer& colouring, SizeInEms room);

}  // namespace wb::picture
