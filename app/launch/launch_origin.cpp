#include "launch/launch_origin.hpp"

namespace wb::launch {

void note_choice(const LaunchConfig& before, LaunchConfig& after, LaunchOrigin& origin) {
    if (after.shape.grid != before.shape.grid) origin.chosen.emplace(kGridPart);
    if (after.shape.block != before.shape.block) origin.chosen.emplace(kBlockPart);
    if (after.extent != before.extent) origin.chosen.emplace(kBufferPart);
    if (after.shared_bytes != before.shared_bytes) origin.chosen.emplace(kSharedPart);
    for (const auto& [name, text] : before.arguments) {
        if (after.arguments.contains(name)) continue;
        origin.chosen.erase(name);
        origin.from_file.erase(name);
        origin.follows.erase(name);
    }
    for (const auto& [name, text] : after.arguments) {
        if (const auto old = before.arguments.find(name); old != before.arguments.end() && old->second == text)
            continue;
        origin.chosen.insert(name);
        origin.follows.erase(name);
    }
    for (const auto& [name, axis] : origin.follows)
        after.arguments[name] = std::to_string(
            std::min<uint64_t>(axis == LaunchOrigin::kAllAxes ? after.extent.count() : after.extent[axis], INT32_MAX));
}

}  // namespace wb::launch
