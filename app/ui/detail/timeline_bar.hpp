// The controls beneath the grids that move through a launch step by step.
#pragma once

#include "ui/explore/explore_context.hpp"
#include "ui/kit/stepper.hpp"

namespace wb::ui {

class TimelineBar {
public:
    static float height();
    void handle_keys(ExploreContext& state);
    void draw(ExploreContext& state, const ImRect& box);

private:
    void move(ExploreContext& state, int direction);
    void play(ExploreContext& state);
    void draw_transport(ExploreContext& state);

    std::shared_ptr<const replay::Timeline> timeline_;  // the old one, until a new one has come
    replay::StepSize step_size_ = replay::StepSize::Line;
    bool playing_ = false;
    double moved_at_ = 0;
    Stepper seed_;
};

}  // namespace wb::ui
