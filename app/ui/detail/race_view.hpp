// A race, run in two legal orders, side by side with what each leaves in memory.
#pragma once

#include "ui/canvas/canvas.hpp"
#include "ui/explore/explore_context.hpp"

namespace wb::ui {

class RaceView {
public:
    explicit RaceView(Backend& backend) : sides_{Side{Canvas(backend)}, Side{Canvas(backend)}} {}
    void draw(ExploreContext& state);

private:
    struct Side {
        Canvas canvas;
        std::tuple<std::shared_ptr<const replay::Schedules>, const picture::Theme*, picture::SizeInEms> shown;
    };
    void draw_side(const std::shared_ptr<const replay::Schedules>& schedules, size_t index);

    std::array<Side, 2> sides_;
};

}  // namespace wb::ui
