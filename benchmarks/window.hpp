#pragma once

namespace wb {

// With no OpenGL: from a key, or from an edit, to the frame that shows its launch.
void measure_changes();
// The real window under Xvfb: starting, idling, panning, and memory.
void measure_window();

}  // namespace wb
