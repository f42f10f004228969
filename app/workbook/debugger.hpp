// Moving along the timeline as a debugger does, and the thread that is followed on the way. No ImGui.
//
// A step by this thread or by breakpoint ends just before a line, and a step of any other size just after one.
// An action that needs a replay is carried out by a later `update`.
#pragma once

#include "workbook/breakpoints.hpp"
#include "workbook/variable_watch.hpp"

namespace wb::workbook {

struct ExploreState;

// The position at which a thread's variables say most about it.
size_t before_last_line(const replay::Timeline& timeline, std::string_view source, ThreadNumber thread);

class Debugger {
public:
    explicit Debugger(ExploreState& state) : state_(state) {}
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;

    // Brings all below up to date with the results, the pin and the position. Each view calls it before it reads.
    void update();

    // The pinned thread, or the one that wrote the pinned cell, or else one of the timeline's step. Nothing while the
    // result is hidden, or while a replay is finding out.
    std::optional<ThreadNumber> thread() const { return place_.thread; }
    // Of that thread: at the timeline's position, or else just before its write of the pinned cell or its last line.
    VariableWatch& variables();

    // While the timeline is open. The old one stays until a new one has come.
    const std::shared_ptr<const replay::Timeline>& timeline() const { return timeline_; }
    const std::string& error() const { return error_; }
    const std::shared_ptr<const replay::CellHistory>& history() const { return history_; }  // of the pinned cell
    bool stops_before() const {
        return step_size == replay::StepSize::Thread || step_size == replay::StepSize::Breakpoint;
    }
    const std::optional<replay::Step>& marked_step() const { return place_.marked; }  // to come, or just taken
    uint32_t marked_line() const;                                                     // 0 for none
    std::string caption() const;

    // A direction is 1 or -1.
    bool can_step(int direction) const { return direction > 0 ? place_.can_go_on : place_.can_go_back; }
    bool step(int direction);  // by `step_size`; false if the timeline is closed, or at that end
    void move_to(size_t position);
    void pin(ThreadNumber thread);
    // These open the timeline.
    void toggle_breakpoint(uint32_t line);  // and goes to one that it sets
    void go_to_breakpoint(int direction);
    void run_to_line(uint32_t line, int direction);
    void go_to_write(int direction);
    void go_past(const ThreadAccess& actor);  // just after the thread has first run the line

    replay::StepSize step_size = replay::StepSize::Line;
    Breakpoints breakpoints;
    // By the learner's doing, and not by a new launch, which may come of typing. The view that follows it clears it.
    bool has_moved = false;

private:
    // All that `Place` is worked out from.
    struct Inputs {
        std::shared_ptr<const replay::Timeline> timeline;
        std::shared_ptr<const replay::CellHistory> history;
        view::Selection pinned;
        std::optional<size_t> position;
        std::optional<ThreadNumber> writer;
        replay::StepSize step_size = replay::StepSize::Line;
        bool has_breakpoints = false;

        bool operator==(const Inputs&) const = default;
    };
    struct Place {
        std::optional<ThreadNumber> thread;
        bool is_pinned = false;        // the thread or its cell
        std::optional<size_t> moment;  // of the thread's variables
        std::optional<replay::Step> marked;
        bool can_go_on = false, can_go_back = false;
    };

    bool is_open() const;
    view::Selection pinned() const;  // a cell with its array; nothing while the result is hidden
    size_t position() const;
    void take_replays();
    void find_place();
    void find_pinned_thread();
    replay::Stops stops_at(std::set<uint32_t> lines) const;
    std::optional<size_t> thread_target(int direction) const;
    std::optional<size_t> target(int direction) const;
    void when_ready(std::function<void()> action);
    uint32_t line_with_code(uint32_t line) const;
    std::string never_comes_to(uint32_t line) const;

    ExploreState& state_;
    launch::DebugRunPointer run_;  // that the timeline is of
    std::shared_ptr<const replay::Timeline> timeline_;
    std::shared_ptr<const replay::CellHistory> history_;
    std::string error_, remark_;          // the remark says why an action went nowhere
    bool waiting_ = false;                // for a replay or a launch
    std::optional<ThreadNumber> writer_;  // which of the pinned cell's is followed along the timeline
    std::function<void()> pending_;
    Inputs inputs_;
    Place place_;
    VariableWatch variables_;
};

}  // namespace wb::workbook
