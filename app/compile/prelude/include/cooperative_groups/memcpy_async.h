// A copy that a group shares out. Here it is made at once, and waiting for it is the group's barrier.
#pragma once
#include <cooperative_groups.h>
#include "warpbook-hide-macros.h"

namespace cooperative_groups {

template <class Group, class T>
__WB_DEVICE void memcpy_async(const Group& group, T* to, const T* from, size_t bytes) {
    size_t done = 0;
    if constexpr (!__is_void(T)) {
        for (size_t i = group.thread_rank(); i < bytes / sizeof(T); i += group.size()) to[i] = from[i];
        done = bytes - bytes % sizeof(T);
    }
    for (size_t i = done + group.thread_rank(); i < bytes; i += group.size()) ((char*)to)[i] = ((const char*)from)[i];
}
template <class Group, class T>
__WB_DEVICE void memcpy_async(const Group& group, T* to, size_t room, const T* from, size_t count) {
    memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}
template <class Group> __WB_DEVICE void wait(const Group& group) { group.sync(); }
template <unsigned Stage, class Group> __WB_DEVICE void wait_prior(const Group& group) { group.sync(); }

}
#include "warpbook-restore-macros.h"
