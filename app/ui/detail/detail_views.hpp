// The views that stay folded until asked for, and the row of pills that unfolds them.
#pragma once

#include "ui/detail/counters_view.hpp"
#include "ui/detail/occupancy_view.hpp"
#include "ui/detail/ptx_view.hpp"
#include "ui/detail/race_view.hpp"
#include "ui/detail/timeline_bar.hpp"

namespace wb::ui {

class DetailViews {
public:
    explicit DetailViews(Backend& backend) : race_(backend) {}

    static void draw_choices(ExploreContext& state);
    static void draw_choices_in_a_row(ExploreContext& state);
    void handle_keys(ExploreContext& state);
    // For a detail view that takes the place of the grids. Some launch must have run.
    void draw(ExploreContext& state);

    TimelineBar timeline;

private:
    CountersView counters_;
    OccupancyView occupancy_;
    PtxView ptx_;
    RaceView race_;
};

}  // namespace wb::ui
