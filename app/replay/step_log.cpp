#include "replay/step_log.hpp"

namespace wb::replay {

void StepLog::push_back(const Step& step) {
    constexpr size_t kMaxDistinct = 256, kMaxLength = 1 << 16;
    if (stretches_.empty() || stretches_.back().distinct.size() == kMaxDistinct ||
        stretches_.back().order.size() == kMaxLength)
        stretches_.push_back({size_});
    Stretch& stretch = stretches_.back();
    // From the back, where the steps of the warp that is running are.
    size_t place = stretch.distinct.size();
    while (place > 0 && stretch.distinct[place - 1] != step) --place;
    if (place == 0) {
        stretch.distinct.push_back(step);
        place = stretch.distinct.size();
        ++distinct_;
    }
    stretch.order.push_back(static_cast<uint8_t>(place - 1));
    ++size_;
}

size_t StepLog::stretch_of(size_t index) const {
    return static_cast<size_t>(std::ranges::upper_bound(stretches_, index, {}, &Stretch::first) - stretches_.begin()) -
           1;
}

}  // namespace wb::replay
