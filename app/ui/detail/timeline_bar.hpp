// The controls beneath the grids that move through a launch step by step.
#pragma once

#include "ui/explore/explore_context.hpp"
#include "ui/kit/stepper.hpp"

namespace wb::ui {

class TimelineBar {
public:
    float height() const;  // as it was last drawn, since its rows wrap in a narrow pane
    void handle_keys(ExploreContext& state);
    void draw(ExploreContext& state, const ImRect& box);

private:
    void play(ExploreContext& state);
    void draw_transport(ExploreContext& state);

    float height_ = 0;
    bool playing_ = false;
    double moved_at_ = 0;
    Stepper seed_;
};

}  // namespace wb::ui
