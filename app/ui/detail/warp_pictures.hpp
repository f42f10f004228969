// One warp's 32 lanes, and where they go in memory. Each picture is as wide as the room.
#pragma once

#include "replay/timeline.hpp"

namespace wb::ui {

void draw_lanes(const Shape& shape, const replay::Step& step, float height);
void draw_sectors(const RequestSample& request);
void draw_banks(const RequestSample& request);

}  // namespace wb::ui
