#include "ui/lessons/recorded_run_view.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/call_rows.hpp"

namespace wb::ui {
namespace {

std::string with_line(const course::RecordedRun::Problem& problem) {
    return problem.line == 0 ? problem.text : tr("Line {}: {}", problem.line, problem.text);
}

}  // namespace

std::string headline_of(const course::RecordedRun& run) {
    return run.problems.empty() ? run.ending : run.ending + " " + with_line(run.problems.front());
}

uint32_t draw_recorded_run(const course::RecordedRun& run, const ImRect& box) {
    const Pane pane("recorded run", box, theme().background, Pane::Scroll::No, ems(1.2, 0.1));
    prose(run.ending, kBold);
    for (const course::RecordedRun::Problem& problem : run.problems) {
        const Card card(theme().problem);
        prose(with_line(problem), kSmall);
    }
    const auto row = [&](size_t index) { return CallRow{run.calls[index], tr("Step {}", index + 1)}; };
    const std::optional<size_t> clicked = CallRows{run.calls.size(), run.streams, row}.draw();
    return clicked ? run.calls[*clicked].line : 0;
}

void draw_program_output(Editor& editor, const std::string& output) {
    editor.read_only = true;
    heading(tr("THE PROGRAM PRINTED"));
    editor.draw(tr("Output"), output, {available_width(), std::max(ImGui::GetContentRegionAvail().y, em(2))}, {},
                tr("Nothing."));
}

}  // namespace wb::ui
