// What a parameter that is a whole number most likely stands for, going by its name.
#pragma once

#include <cstdint>
#include <string>

namespace wb::launch {

// Rows is a height if there are several rows, and SideOrCount a width if the buffer is square. Otherwise both count
// cells. Those from Width to Count follow the size of the buffers.
enum class Role : uint8_t { Other, Width, Height, Depth, Rows, Side, SideOrCount, Count, Channels, MaskWidth, Offset };

Role role_of(const std::string& name);

}  // namespace wb::launch
