// Prefix sums over a tile or a coalesced group, and the operators that they and reduce take.
#pragma once
#include <cooperative_groups.h>
#include "warpbook-hide-macros.h"

namespace cooperative_groups {

#define __WB_GROUP_OPERATOR(name, value) \
    template <class T> struct name { __WB_DEVICE T operator()(T a, T b) const { return value; } };
__WB_GROUP_OPERATOR(plus, a + b) __WB_GROUP_OPERATOR(less, b < a ? b : a) __WB_GROUP_OPERATOR(greater, a < b ? b : a)
__WB_GROUP_OPERATOR(bit_and, a & b) __WB_GROUP_OPERATOR(bit_or, a | b) __WB_GROUP_OPERATOR(bit_xor, a ^ b)

template <class Group> concept __several_warps = !__is_base_of(coalesced_group, Group);

template <class Group, class T, class Operator = plus<T>>
__WB_DEVICE T inclusive_scan(const Group& group, T value, Operator op = {}) {
    if constexpr (__several_warps<Group>) {
        value = inclusive_scan(tiled_partition<32>(group), value, op);
        for (unsigned first = 32; first < group.size(); first += 32) {
            const T before = group.shfl(value, first - 1);
            if (group.thread_rank() / 32 == first / 32) value = op(before, value);
        }
    } else {
        for (unsigned distance = 1; distance < group.size(); distance *= 2) {
            const T before = group.shfl_up(value, distance);
            if (group.thread_rank() >= distance) value = op(before, value);
        }
    }
    return value;
}

template <class Group, class T, class Operator = plus<T>>
__WB_DEVICE T exclusive_scan(const Group& group, T value, Operator op = {}) {
    const T inclusive = inclusive_scan(group, value, op);
    if constexpr (__several_warps<Group>) {
        value = tiled_partition<32>(group).shfl_up(inclusive, 1);
        for (unsigned first = 32; first < group.size(); first += 32)
            if (const T before = group.shfl(inclusive, first - 1); group.thread_rank() == first) value = before;
    } else {
        value = group.shfl_up(inclusive, 1);
    }
    return group.thread_rank() == 0 ? T{} : value;
}

}
#include "warpbook-restore-macros.h"
