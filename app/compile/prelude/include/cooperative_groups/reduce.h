// A reduction over a tile or a coalesced group. Every thread gets the result.
#pragma once
#include <cooperative_groups/scan.h>
#include "warpbook-hide-macros.h"

namespace cooperative_groups {

template <class Group, class T, class Operator>
__WB_DEVICE auto reduce(const Group& group, T given, Operator op) {
    decltype(op(given, given)) value = given;
    if constexpr (requires { group.shfl_xor(value, 1); }) {
        for (unsigned distance = group.size() / 2; distance > 0; distance /= 2)
            value = op(value, group.shfl_xor(value, distance));
        return value;
    } else {
        return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
    }
}

}
#include "warpbook-restore-macros.h"
