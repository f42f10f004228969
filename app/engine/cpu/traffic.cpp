#include "engine/cpu/traffic.hpp"

namespace wb::cpu {
namespace {

// How many times the banks must be visited for `lanes`: the most different words that any one bank is asked for.
uint32_t count_passes(const MemoryRequest& request, uint32_t lanes) {
    const auto word_of = [&](unsigned lane) { return (request.region->bank_offset + request.offset[lane]) / 4; };
    Lanes<uint32_t> asked{};
    bool clash = false;
    for_lanes(lanes, [&](unsigned lane) { asked[word_of(lane) % 32] = word_of(lane); });
    for_lanes(lanes, [&](unsigned lane) { clash |= asked[word_of(lane) % 32] != word_of(lane); });
    if (!clash) return lanes != 0 ? 1 : 0;
    Lanes<uint32_t> words{};
    while (lanes != 0) {
        const unsigned lead = first_lane(lanes);
        ++words[word_of(lead) % 32];
        lanes &= ~lanes_where([&](unsigned lane) { return word_of(lane) == word_of(lead); });
    }
    return std::ranges::max(words);
}

// Whether each lane has the address of the lane whose number differs by the bit `apart`, or that lane is idle.
bool in_pairs(const MemoryRequest& request, unsigned apart) {
    return (request.lanes & lanes_where([&](unsigned lane) {
                return (request.lanes & kLaneBit[lane ^ apart]) != 0 &&
                       request.offset[lane] != request.offset[lane ^ apart];
            })) == 0;
}

}  // namespace

[[gnu::noinline]] uint32_t count_scattered_sectors(const MemoryRequest& request) {
    Lanes<uint32_t> sectors{};
    auto end = sectors.begin();
    for_lanes(request.lanes, [&](unsigned lane) { *end++ = request.offset[lane] / 32; });
    if (!std::is_sorted(sectors.begin(), end)) std::sort(sectors.begin(), end);
    return static_cast<uint32_t>(std::unique(sectors.begin(), end) - sectors.begin());
}

// Banks deliver 128 bytes a pass, so 8-byte accesses go by half warps and 16-byte ones by quarters.
// A load whose lanes want the same address in pairs serves twice as many at a time.
[[gnu::noinline]] uint32_t count_scattered_conflicts(const MemoryRequest& request, Access access) {
    const bool paired = access == Access::Read && request.size > 4 && (in_pairs(request, 1) || in_pairs(request, 2));
    const uint32_t group = kWarpSize * (paired ? 8 : 4) / std::max(request.size, 4U);
    uint32_t conflicts = 0;
    for (uint32_t first = 0; first < kWarpSize; first += group)
        conflicts += std::max(count_passes(request, request.lanes & kAllLanes >> (kWarpSize - group) << first), 1U) - 1;
    return conflicts;
}

}  // namespace wb::cpu
