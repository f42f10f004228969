// Replays collect cells and blocks in the order of time, and give them as rising lists.
#pragma once

#include <algorithm>
#include <vector>

namespace wb::replay {

template <class T>
void sort_unique(std::vector<T>& list) {
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
}

}  // namespace wb::replay
