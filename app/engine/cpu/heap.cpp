#include "engine/cpu/heap.hpp"

#include "engine/cpu/address.hpp"

namespace wb::cpu {
namespace {

// Freed pieces are reused only at their own size, so the region may have to outgrow what is in use.
constexpr uint64_t kGrowth = 4, kLargestRegion = 1 << 30;
constexpr uint64_t kLargestAllocation = uint64_t{1} << (address::kSharedBits - 1);

uint32_t rounded(uint64_t bytes) { return static_cast<uint32_t>((bytes + 15) / 16 * 16); }

// A live allocation, or under kSpare a piece that is free.
struct Piece {
    static constexpr uint64_t kSpare = UINT64_MAX;
    uint64_t number;
    Heap::Allocation place;
};

}  // namespace

uint64_t Heap::allocate(Region& region, const RegionPlan& plan, uint64_t bytes) {
    if (bytes == 0 || bytes > kLargestAllocation || bytes + in_use_ > limit) return 0;
    const uint32_t size = rounded(bytes);
    auto offset = static_cast<uint32_t>(region.bytes.size());
    if (std::vector<uint32_t>& spare = free_[size]; !spare.empty()) {
        offset = spare.back();
        spare.pop_back();
    } else {
        if (size_t{offset} + size > std::min(limit, kLargestRegion / kGrowth) * kGrowth) return 0;
        region.resize(size_t{offset} + size);
        region.size_records(plan);
    }
    region.filled = false;
    region.clear_records(offset >> region.granule_shift, (offset + size) >> region.granule_shift);
    in_use_ += size;
    live_[made_] = {offset, static_cast<uint32_t>(bytes)};
    return address::of_allocation(made_++);
}

bool Heap::release(uint64_t address) {
    const auto found = live_.find(address::allocation_number(address));
    if (found == live_.end() || address != address::of_allocation(found->first)) return false;
    const uint32_t size = rounded(found->second.bytes);
    free_[size].push_back(found->second.offset);
    in_use_ -= size;
    live_.erase(found);
    return true;
}

const Heap::Allocation* Heap::find(uint64_t address) const {
    static constexpr Allocation kFreed;
    const uint64_t number = address::allocation_number(address);
    if (number >= made_) return nullptr;
    const auto found = live_.find(number);
    return found == live_.end() ? &kFreed : &found->second;
}

Bytes Heap::save() const {
    std::vector<Piece> pieces{{made_, {0, in_use_}}};
    for (const auto& [number, place] : live_) pieces.push_back({number, place});
    for (const auto& [size, offsets] : free_)
        for (const uint32_t offset : offsets) pieces.push_back({Piece::kSpare, {offset, size}});
    const auto bytes = std::as_bytes(std::span(pieces));
    return {bytes.begin(), bytes.end()};
}

void Heap::restore(std::span<const std::byte> saved) {
    for (size_t at = 0; at < saved.size(); at += sizeof(Piece)) {
        const auto [number, place] = read_as<Piece>(&saved[at]);
        if (at == 0) {
            made_ = number;
            in_use_ = place.bytes;
        } else if (number == Piece::kSpare) {
            free_[place.bytes].push_back(place.offset);
        } else {
            live_[number] = place;
        }
    }
}

}  // namespace wb::cpu
