// The rows of pills above the grids: which memory to show, and how to colour it.
#pragma once

#include "ui/explore/explore_context.hpp"
#include "ui/kit/stepper.hpp"

namespace wb::ui {

class Toolbar {
public:
    static void handle_keys(ExploreContext& state);
    void draw(ExploreContext& state);

private:
    void draw_memories(ExploreContext& state);

    Stepper block_;
};

}  // namespace wb::ui
