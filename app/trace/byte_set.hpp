// Some of the bytes of one piece of memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <vector>

namespace wb {

struct ByteRange {
    uint64_t begin = 0, end = 0;

    uint64_t size() const { return end - begin; }
    bool operator==(const ByteRange&) const = default;
};

// The ranges rise, none is empty, and no two touch.
class ByteSet {
public:
    ByteSet() = default;
    explicit ByteSet(ByteRange range) { append(range); }

    const std::vector<ByteRange>& ranges() const { return ranges_; }
    bool empty() const { return ranges_.empty(); }
    ByteRange extent() const { return empty() ? ByteRange{} : ByteRange{ranges_.front().begin, ranges_.back().end}; }
    uint64_t size() const {
        uint64_t bytes = 0;
        for (const ByteRange& range : ranges_) bytes += range.size();
        return bytes;
    }
    bool overlaps(ByteRange range) const {
        const auto next = first_past(range.begin);
        return next != ranges_.end() && next->begin < range.end;
    }
    bool covers(ByteRange range) const {
        const auto next = first_past(range.begin);
        return next != ranges_.end() && next->begin <= range.begin && range.end <= next->end;
    }

    // `range` must not begin before the last one does.
    void append(ByteRange range) {
        if (range.end <= range.begin) return;
        if (!empty() && range.begin <= ranges_.back().end)
            ranges_.back().end = std::max(ranges_.back().end, range.end);
        else
            ranges_.push_back(range);
    }
    void add(const ByteSet& more) {
        if (more.empty() || covers(more.extent())) return;
        if (empty() || more.extent().begin >= ranges_.back().begin) {
            for (const ByteRange& range : more.ranges_) append(range);
            return;
        }
        std::vector<ByteRange> all;
        std::ranges::merge(ranges_, more.ranges_, std::back_inserter(all), {}, &ByteRange::begin, &ByteRange::begin);
        ranges_.clear();
        for (const ByteRange& range : all) append(range);
    }

    ByteSet within(const ByteSet& other) const {
        if (other.ranges_.size() < ranges_.size()) return other.within(*this);
        ByteSet both;
        for (const ByteRange& range : ranges_)
            for (auto at = other.first_past(range.begin); at != other.ranges_.end() && at->begin < range.end; ++at)
                both.append({std::max(range.begin, at->begin), std::min(range.end, at->end)});
        return both;
    }
    ByteSet without(const ByteSet& other) const {
        ByteSet rest;
        for (ByteRange range : ranges_) {
            for (auto at = other.first_past(range.begin); at != other.ranges_.end() && at->begin < range.end; ++at) {
                rest.append({range.begin, at->begin});
                range.begin = at->end;
            }
            rest.append(range);
        }
        return rest;
    }

    bool operator==(const ByteSet&) const = default;

private:
    std::vector<ByteRange>::const_iterator first_past(uint64_t byte) const {
        return std::ranges::upper_bound(ranges_, byte, {}, &ByteRange::end);
    }

    std::vector<ByteRange> ranges_;
};

// What a launch or a copy does to one piece of memory.
struct Touched {
    ByteSet read, written, updated;  // the last by atomics

    ByteSet changed() const {
        ByteSet both = written;
        both.add(updated);
        return both;
    }
    ByteSet all() const {
        ByteSet every = changed();
        every.add(read);
        return every;
    }
    bool operator==(const Touched&) const = default;
};

}  // namespace wb
