// Undo and redo over whole values. Changes that belong to one gesture, such as a drag, are undone together.
#pragma once

#include <cstdint>
#include <deque>

namespace wb::workbook {

// Any number that is the same throughout a gesture and differs from the one before.
using Gesture = uint64_t;
inline constexpr Gesture kNoGesture = 0;

template <class State>
class History {
public:
    explicit History(State first) : states_{std::move(first)} {}

    const State& current() const { return states_[at_]; }
    uint64_t revision() const { return revision_; }  // grows with every change
    bool can_undo() const { return at_ > 0; }
    bool can_redo() const { return at_ + 1 < states_.size(); }

    void set(State next, Gesture gesture = kNoGesture) {
        if (next == current()) return;
        states_.resize(gesture != kNoGesture && gesture == gesture_ ? at_ : at_ + 1);
        states_.push_back(std::move(next));
        if (states_.size() > kMaxSteps) states_.pop_front();
        at_ = states_.size() - 1;
        gesture_ = gesture;
        ++revision_;
    }
    void undo() {
        at_ -= can_undo() ? 1 : 0;
        ++revision_;
        gesture_ = kNoGesture;
    }
    void redo() {
        at_ += can_redo() ? 1 : 0;
        ++revision_;
        gesture_ = kNoGesture;
    }

private:
    static constexpr size_t kMaxSteps = 500;

    std::deque<State> states_;
    size_t at_ = 0;
    uint64_t revision_ = 0;
    Gesture gesture_ = kNoGesture;
};

}  // namespace wb::workbook
