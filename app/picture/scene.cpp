#include "picture/scene.hpp"

namespace wb::picture {

uint64_t Scene::count() const {
    uint64_t total = 0;
    for (const Section& section : sections) total += section.tiling.count();
    return total;
}

SizeInEms Scene::fit(SizeInEms room) const {
    constexpr double kWidest = 2;            // of a cell, against its height: labels are wider than tall
    constexpr uint64_t kMaxLabelled = 4096;  // beyond which cells are square
    constexpr double kMinRoom = 1;
    SizeInEms cell = of_threads ? SizeInEms{3, 1.8} : SizeInEms{4.6, 3.2};
    for (const Section& section : sections) {
        const Length right = section.left + section.tiling.width(), bottom = section.top + section.tiling.height();
        cell.width = std::min(cell.width, std::max(room.width - right.ems, kMinRoom) / (right.cells * section.scale));
        cell.height =
            std::min(cell.height, std::max(room.height - bottom.ems, kMinRoom) / (bottom.cells * section.scale));
    }
    cell.height = std::min(cell.height, cell.width);
    const bool is_labelled = count() <= kMaxLabelled && std::ranges::none_of(sections, &Section::seamless);
    cell.width = std::min(cell.width, cell.height * (is_labelled ? kWidest : 1));
    return cell;
}

SizeInEms Scene::extent(SizeInEms cell) const {
    SizeInEms size;
    for (const Section& section : sections) {
        const Length right = section.left + section.tiling.width(), bottom = section.top + section.tiling.height();
        size.width = std::max(size.width, right.cells * section.scale * cell.width + right.ems);
        size.height = std::max(size.height, bottom.cells * section.scale * cell.height + bottom.ems);
    }
    return size;
}

}  // namespace wb::picture
