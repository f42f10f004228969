// The steps of a launch, kept small. A loop takes the same few steps again and again, so each stretch of the log lists
// its distinct steps once, and then takes one byte for each step. A search passes over a stretch by that list alone.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "trace/geometry.hpp"

namespace wb::replay {

// Some lanes of one warp run one source line.
struct Step {
    ThreadNumber first_thread = kNoThread;  // of the warp
    uint32_t lanes = 0;
    uint32_t line = 0;
    uint32_t barriers = 0;  // passed so far, by all blocks; in a StepLog, only those since the step before
    // Only in a StepLog: the first line of the statement, or 0 if the step only joins branches; and the lanes that come
    // to that statement, rather than go on with it.
    uint32_t statement = 0, arriving = 0;

    // The bit of `thread`, or 0 if that is of another warp.
    uint32_t lane_of(ThreadNumber thread) const {
        return thread - first_thread < kWarpSize ? 1U << (thread - first_thread) : 0;
    }
    bool operator==(const Step&) const = default;
};

class StepLog {
public:
    void push_back(const Step& step);
    size_t size() const { return size_; }
    size_t bytes() const { return size_ + distinct_ * sizeof(Step); }
    const Step& operator[](size_t index) const {
        const Stretch& stretch = stretches_[stretch_of(index)];
        return stretch.distinct[stretch.order[index - stretch.first]];
    }

    // The first index from `first` on whose step is wanted.
    std::optional<size_t> find_from(size_t first, const auto& is_wanted) const {
        for (size_t s = first < size_ ? stretch_of(first) : stretches_.size(); s < stretches_.size(); ++s) {
            const Stretch& stretch = stretches_[s];
            if (std::ranges::none_of(stretch.distinct, is_wanted)) continue;
            for (size_t i = std::max(first, stretch.first); i < stretch.end(); ++i)
                if (is_wanted(stretch.distinct[stretch.order[i - stretch.first]])) return i;
        }
        return std::nullopt;
    }

    // The last index below `end` whose step is wanted.
    std::optional<size_t> find_before(size_t end, const auto& is_wanted) const {
        end = std::min(end, size_);
        for (size_t s = end == 0 ? 0 : stretch_of(end - 1) + 1; s-- > 0;) {
            const Stretch& stretch = stretches_[s];
            if (std::ranges::none_of(stretch.distinct, is_wanted)) continue;
            for (size_t i = std::min(end, stretch.end()); i-- > stretch.first;)
                if (is_wanted(stretch.distinct[stretch.order[i - stretch.first]])) return i;
        }
        return std::nullopt;
    }

    bool operator==(const StepLog&) const = default;

private:
    struct Stretch {
        size_t first = 0;
        std::vector<Step> distinct;
        std::vector<uint8_t> order;

        size_t end() const { return first + order.size(); }
        bool operator==(const Stretch&) const = default;
    };

    size_t stretch_of(size_t index) const;

    std::vector<Stretch> stretches_;
    size_t size_ = 0, distinct_ = 0;
};

}  // namespace wb::replay
