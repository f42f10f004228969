#pragma once

namespace wb {

// With no OpenGL: from a key, or from an edit, to the frame that shows its launch.
void measure_changes();
struct EditTimes {
    double to_picture_ms = 0, compiling_ms = 0;
};
EditTimes time_edits();
void measure_clicks();  // likewise with no OpenGL
// The real window under Xvfb: starting, idling, panning, and memory.
void measure_window();
// The peak memory of the command line and of the real window, while they step a long loop.
void measure_stepping();

}  // namespace wb
