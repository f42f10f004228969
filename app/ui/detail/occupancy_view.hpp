// How full one multiprocessor of a chosen GPU gets, and what keeps it from being fuller.
#pragma once

#include "ui/explore/explore_context.hpp"

namespace wb::ui {

class OccupancyView {
public:
    void draw(ExploreContext& state);

private:
    const launch::GpuModel* gpu_ = &launch::gpu_models().front();
};

}  // namespace wb::ui
