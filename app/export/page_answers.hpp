// What a web page says of each cell that is pointed at. In a large picture one cell answers for each square of them:
// the worst, as in the picture.
#pragma once

#include "export/launched_slide.hpp"
#include "picture/projection.hpp"

namespace wb::exporting {

struct PageAnswers {
    std::string json;  // a Picture of assets/page/script.js, which is safe inside a script element
    bool is_sampled = false;
};

// `projections` are those of the slide's memory.
PageAnswers answers_for(const LaunchedSlide& shown, const launch::DebugRun& debug_run,
                        std::span<const picture::Projection> projections);

}  // namespace wb::exporting
