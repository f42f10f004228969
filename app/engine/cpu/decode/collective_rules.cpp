// Operations in which the lanes of a warp meet: shuffles, votes, matches, reductions and __syncwarp().
// Each lane offers one value. The handlers run once all have arrived, with `warp.meeting` saying who did.
#include "engine/cpu/block.hpp"
#include "engine/cpu/decode/decoder.hpp"

namespace wb::cpu {
namespace {

void give_answers(Warp& warp, const Op& op, const Lanes<uint64_t>& results) {
    warp.out(op.slot[0], results);
    warp.block.worker.steps += kWarpSize / 4;
    if (Observer* observer = warp.block.run.observer) observer->answered(warp, op);
}

// Gives each active lane `body(lane, members)`: a value in the low half, and a predicate in the high half.
void answer(Warp& warp, const Op& op, auto body) {
    const uint32_t* members = warp.in<uint32_t>(op.slot[1]);
    Lanes<uint64_t> results{};
    for_lanes(warp.active, [&](unsigned lane) {
        const std::pair<uint32_t, bool> result = body(lane, members[lane] & warp.meeting);
        results[lane] = result.first | uint64_t{result.second} << 32;
    });
    give_answers(warp, op, results);
}

enum Shuffle : uint8_t { kUp, kDown, kButterfly, kIndex };

// CUDA leaves the value from a lane that takes no part undefined; here it is 0.
[[WARPBOOK_CLONES]] void shuffle_lanes(Warp& warp, const Op& op, Lanes<uint64_t>& results) {
    const uint32_t *distances = warp.in<uint32_t>(op.slot[3]), *bounds = warp.in<uint32_t>(op.slot[4]);
    const uint32_t kind = op.aux, meeting = warp.meeting;
    Lanes<uint32_t> sources, found;
    for (unsigned lane = 0; lane < kWarpSize; ++lane) {
        const auto b = static_cast<int>(distances[lane] % 32);
        const auto self = static_cast<int>(lane), segment = static_cast<int>(bounds[lane] >> 8 & 31);
        const int edge = (self & segment) | (static_cast<int>(bounds[lane] & 31) & ~segment);
        const int wanted = kind == kUp          ? self - b
                           : kind == kDown      ? self + b
                           : kind == kButterfly ? self ^ b
                                                : (self & segment) | (b & ~segment);
        found[lane] = (kind == kUp ? wanted - edge : edge - wanted) >= 0 ? 1 : 0;
        sources[lane] = static_cast<uint32_t>(found[lane] != 0 ? wanted : self);
    }
    for (unsigned lane = 0; lane < kWarpSize; ++lane)
        results[lane] = (static_cast<uint32_t>(warp.offered[sources[lane]]) & (0U - (meeting >> sources[lane] & 1))) |
                        uint64_t{found[lane]} << 32;
    if (warp.block.run.observer != nullptr)
        for_lanes(warp.active, [&](unsigned lane) { warp.shuffled_from[lane] = static_cast<uint8_t>(sources[lane]); });
}

void shuffle(Warp& warp, const Op& op) {
    Lanes<uint64_t> results;
    shuffle_lanes(warp, op, results);
    give_answers(warp, op, results);
}

enum Vote : uint8_t { kAll, kAny, kUniform, kBallot };

void vote(Warp& warp, const Op& op) {
    const uint32_t ballot = lanes_where([&](unsigned lane) { return warp.offered[lane] != 0; });
    answer(warp, op, [&](unsigned, uint32_t members) {
        const uint32_t yes = ballot & members;
        const bool holds = op.aux == kAny ? yes != 0 : yes == members || (op.aux == kUniform && yes == 0);
        return std::pair(op.aux == kBallot ? yes : uint32_t{holds}, false);
    });
}

void match(Warp& warp, const Op& op) {
    answer(warp, op, [&](unsigned self, uint32_t members) {
        const uint32_t same =
            members & lanes_where([&](unsigned lane) { return warp.offered[lane] == warp.offered[self]; });
        return std::pair(op.aux == kAny || same == members ? same : 0, same == members);
    });
}

// `aux`: add, min, max, and, or, xor.
// Signed values were offered with their signs extended, so one comparison serves both kinds.
void reduce(Warp& warp, const Op& op) {
    uint32_t reduced = 0;
    int64_t total = 0;
    answer(warp, op, [&](unsigned, uint32_t members) {
        if (members != 0 && std::exchange(reduced, members) != members) {
            total = static_cast<int64_t>(warp.offered[first_lane(members)]);
            for_lanes(members & (members - 1), [&](unsigned lane) {
                const auto value = static_cast<int64_t>(warp.offered[lane]);
                total = std::array{total + value, std::min(total, value), std::max(total, value),
                                   total & value, total | value,          total ^ value}[op.aux];
            });
        }
        return std::pair(static_cast<uint32_t>(total), false);
    });
}

void sync_warp(Warp& warp, const Op& op) {
    if (!warp.block.run.launch.checks) return;
    const uint32_t* members = warp.in<uint32_t>(op.slot[1]);
    for (uint32_t left = warp.active; left != 0;) {
        const uint32_t group = (members[first_lane(left)] & warp.meeting) | 1U << first_lane(left);
        warp.block.order.sync_warp(warp.index, group);
        left &= ~group;
    }
    warp.block.worker.steps += kWarpSize;
}

void active_mask(Warp& warp, const Op& op) {
    Lanes<uint32_t> mask;
    mask.fill(warp.active);
    warp.out(op.slot[0], mask);
}

uint32_t high_half(uint64_t both) { return static_cast<uint32_t>(both >> 32); }

// The member mask is always the last operand.
Slot meet(Decoder& d, Handler finish, int mode, Slot offered, Slot b = 0, Slot c = 0) {
    if (!d.take("sync") || mode < 0) d.refuse();
    const Slot members = d.arg(d.instruction().operands.size() - 1, kU32), both = d.temporary(true);
    d.emit({.finish = finish,
            .slot = {both, members, offered, b, c},
            .aux = static_cast<uint32_t>(mode),
            .control = Control::Collective});
    return both;
}

void deliver(Decoder& d, Slot both) {
    const ptx::Operand& target = d.operand(0);
    const bool pair = target.form == ptx::Operand::Form::Pair;
    d.write(pair ? target.items[0] : target, d.narrow(both), kU32);
    if (pair) d.write(target.items[1], d.cold<high_half>(both), kPredicate);
}

Slot offer(Decoder& d, ptx::Type type) { return d.widen(d.arg(1, type), type); }

}  // namespace

const Rules& collective_rules() {
    static const Rules rules = {
        {"shfl",
         [](Decoder& d) {
             deliver(d,
                     meet(d, shuffle, d.take_one({"up", "down", "bfly", "idx"}), offer(d, kU32), d.arg(2), d.arg(3)));
         }},
        {"vote",
         [](Decoder& d) {
             deliver(d, meet(d, vote, d.take_one({"all", "any", "uni", "ballot"}), offer(d, kPredicate)));
         }},
        {"match", [](Decoder& d) { deliver(d, meet(d, match, d.take_one({"all", "any"}), offer(d, d.type()))); }},
        {"redux",
         [](Decoder& d) {
             if (d.type().is_float()) d.refuse();
             deliver(d, meet(d, reduce, d.take_one({"add", "min", "max", "and", "or", "xor"}), offer(d, d.type())));
         }},
        {"bar.warp", [](Decoder& d) { meet(d, sync_warp, 0, d.wide_constant(0)); }},
        {"activemask", [](Decoder& d) { d.result(d.emit_value(active_mask, false, {})); }},
    };
    return rules;
}

}  // namespace wb::cpu
