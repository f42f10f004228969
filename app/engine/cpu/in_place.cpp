#include "engine/cpu/in_place.hpp"

#include <thread>

namespace wb::cpu {

void Backup::start(std::span<const Region> regions) {
    pages_.resize(std::max(pages_.size(), regions.size()));
    uint64_t needed = 0;
    for (const Region& region : regions) {
        if (region.lent == nullptr || region.lent->fetch) continue;
        const auto pages = static_cast<size_t>(region.bytes.size() / kPageBytes + 1);
        if (pages_[region.index].size() < pages) pages_[region.index].resize(pages);
        needed += pages * kPageBytes;
    }
    if (needed > room_) {
        saved_.reset();
        saved_ = std::make_unique_for_overwrite<std::byte[]>(room_ = needed);  // NOLINT(modernize-avoid-c-arrays)
    }
    ++attempt_;
    used_ = 0;
}

void Backup::save(const Region& region, ByteRange range) {
    const uint64_t now = attempt_ << 32;
    for (uint64_t at = range.begin / kPageBytes * kPageBytes; at < range.end; at += kPageBytes) {
        Page& page = pages_[region.index][at / kPageBytes];
        const std::atomic_ref state(page.state);
        if (uint64_t seen = state; seen >= now || !state.compare_exchange_strong(seen, now | kBeingSaved)) {
            while (state == (now | kBeingSaved)) std::this_thread::yield();
            continue;
        }
        const auto bytes = region.bytes.subspan(at, std::min<uint64_t>(kPageBytes, region.bytes.size() - at));
        const size_t period = std::min(page.pattern.size(), bytes.size());
        const bool repeats = std::memcmp(bytes.data(), bytes.data() + period, bytes.size() - period) == 0;
        const uint32_t place = repeats ? kRepeats : used_++;
        std::memcpy(repeats ? page.pattern.data() : &saved_[place * kPageBytes], bytes.data(),
                    repeats ? period : bytes.size());
        state.store(now | place, std::memory_order_release);
    }
}

void Backup::copy_as_before(const Region& region, ByteRange range, std::byte* to) const {
    for (uint64_t at = range.begin, end = 0; at < range.end; at = end) {
        end = std::min(range.end, (at / kPageBytes + 1) * kPageBytes);
        const Page page = pages_[region.index][at / kPageBytes];
        const auto place = static_cast<uint32_t>(page.state);
        if (page.state >> 32 != attempt_)
            std::memmove(to + at, &region.bytes[at], end - at);
        else if (place != kRepeats)
            std::memcpy(to + at, &saved_[place * kPageBytes + at % kPageBytes], end - at);
        else
            for (uint64_t i = at; i < end; ++i) to[i] = page.pattern[i % page.pattern.size()];
    }
}

}  // namespace wb::cpu
