// A slide, launched and replayed: all that the window would show for it, before any of that is laid out.
#pragma once

#include "launch/counters.hpp"
#include "replay/index_derivation.hpp"
#include "replay/variables.hpp"
#include "view/display.hpp"
#include "workbook/slide.hpp"

namespace wb::exporting {

struct LaunchedSlide {
    struct Index {
        ThreadNumber thread = kNoThread;
        replay::IndexDerivation derivation;
    };
    // On the timeline.
    struct Moment {
        std::string caption;
        std::optional<replay::Step> step;  // just taken, or about to be
        uint32_t line = 0;
    };

    const workbook::Slide& slide;
    launch::LaunchResultPointer result;
    bool is_question = false;          // the cells are blank, and nothing below tells what happened
    view::Display display;             // it has no memory view if the launch did not run, or has no memory
    std::string engine;                // says which one made the memory view
    std::vector<std::string> remarks;  // on what the slide asks for and the export does not show

    view::Highlight highlight;
    view::MemoryViewPointer inspected;  // the array that the pin is in; for an input, its reads
    std::vector<Index> indices;         // into that array
    std::optional<replay::ThreadVariables> variables;
    std::optional<Moment> moment;
    std::optional<launch::Counters> counters;  // which take the place of the memory
};

// Whether the slide hides it or not.
LaunchedSlide answer_of(launch::Runner& runner, const workbook::Slide& slide,
                        const launch::LaunchResultPointer& result);
LaunchedSlide question_of(launch::Runner& runner, const workbook::Slide& slide,
                          const launch::LaunchResultPointer& result);

// The step of the timeline that the slide stands at.
std::optional<size_t> position_of(const workbook::Slide& slide);

}  // namespace wb::exporting
