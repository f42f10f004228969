// The rows of pills above the memory grid: which layout and memory, what stands in the cells, and what colours mean.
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
    void draw_rounds(ExploreContext& state);
    void draw_block(workbook::Viewer& viewer, uint32_t block, const std::string& label);

    Stepper block_;
};

}  // namespace wb::ui
