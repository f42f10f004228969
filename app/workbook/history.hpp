// Undo and redo over values that hold one text, which may be long. Of that text each step keeps only the part that it
// changed. Changes that belong to one gesture, such as a drag, are undone together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>

namespace wb::workbook {

// Any number that is the same throughout a gesture and differs from the one before.
using Gesture = uint64_t;
inline constexpr Gesture kNoGesture = 0;

// `State` is a string, or has a member `text()` that refers to one.
template <class State>
class History {
public:
    explicit History(State first) : current_(std::move(first)) {}

    const State& current() const { return current_; }
    uint64_t revision() const { return revision_; }  // grows with every change
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }

    // Of text, in all steps.
    size_t bytes_kept() const {
        size_t total = 0;
        for (const std::deque<Step>* steps : {&undo_, &redo_})
            for (const Step& step : *steps) total += step.text.capacity();
        return total;
    }

    void set(State next, Gesture gesture = kNoGesture) {
        if (next == current_) return;
        if (gesture != kNoGesture && gesture == gesture_) undo();
        redo_.clear();
        const std::string_view before = text_of(current_), after = text_of(next);
        const auto start = static_cast<size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
        const auto end =
            static_cast<size_t>(std::mismatch(before.rbegin(), before.rend() - static_cast<ptrdiff_t>(start),
                                              after.rbegin(), after.rend() - static_cast<ptrdiff_t>(start))
                                    .first -
                                before.rbegin());
        Step step{
            {}, start, after.size() - start - end, std::string(before.substr(start, before.size() - start - end))};
        std::string().swap(text_of(current_));
        step.rest = std::exchange(current_, std::move(next));
        undo_.push_back(std::move(step));
        while (undo_.size() > kMaxSteps || (undo_.size() > 1 && bytes_kept() > kMaxBytes)) undo_.pop_front();
        gesture_ = gesture;
        ++revision_;
    }

    // Completes the current state, with no step to undo. `change` must leave the text alone.
    void amend(const auto& change) {
        change(current_);
        ++revision_;
    }

    void undo() { take_step(undo_, redo_); }
    void redo() { take_step(redo_, undo_); }

private:
    static constexpr size_t kMaxSteps = 500, kMaxBytes = 128 << 20;

    // Leads from the current state to another: `length` bytes from `start` on give way to `text`.
    struct Step {
        State rest;  // with an empty text
        size_t start = 0, length = 0;
        std::string text;
    };

    static std::string& text_of(State& state) {
        if constexpr (std::is_same_v<State, std::string>)
            return state;
        else
            return state.text();
    }

    void take_step(std::deque<Step>& from, std::deque<Step>& to) {
        ++revision_;
        gesture_ = kNoGesture;
        if (from.empty()) return;
        Step step = std::move(from.back());
        from.pop_back();
        std::string text = std::exchange(text_of(current_), {});
        to.push_back({std::exchange(current_, std::move(step.rest)), step.start, step.text.size(),
                      text.substr(step.start, step.length)});
        text_of(current_) = std::move(text.replace(step.start, step.length, step.text));
    }

    State current_;
    std::deque<Step> undo_, redo_;
    uint64_t revision_ = 0;
    Gesture gesture_ = kNoGesture;
};

}  // namespace wb::workbook
