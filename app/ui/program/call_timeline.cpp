#include "ui/program/call_timeline.hpp"

#include <algorithm>
#include <utility>

#include "program/run_text.hpp"
#include "text/text.hpp"
#include "ui/dialogs/draft_list.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/call_rows.hpp"

namespace wb::ui {
namespace {

using program::RunRecord;

std::string help_for(const program::Step& step, const program::Location& where) {
    std::string text = where.line != 0 ? to_text(where) : "";
    if (!step.call.launch || !step.call.launch->ran) return text;
    return text + "\n" +
           (step.call.launch->saved ? tr("Click to see which thread wrote each cell.")
            : step.call.launch->too_large_to_open
                ? tr("This launch is too large to look inside.")
                : tr("Its memory was not kept. Click to run the program again and keep it."));
}

CallRows rows_of(const RunRecord& record, uint64_t selected) {
    const auto row = [&record, selected](size_t index) {
        const program::Step& step = record.steps[index];
        const std::optional<journal::LaunchRecord>& launch = step.call.launch;
        return CallRow{program::row_of(record, step),
                       launch ? tr("Launch {}", launch->number) : tr("Step {}", step.number),
                       help_for(step, record.location_of(step.site)), launch && launch->saved, step.number == selected};
    };
    return {record.steps.size(), record.streams, row};
}

void draw_progress(const RunRecord& record) {
    const ImRect track(ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImVec2(available_width(), em(0.3)));
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(track.Min, track.Max, theme().control, em(0.15));
    if (const std::optional<double> done = program::fraction_done(record))
        list->AddRectFilled(track.Min, {ImLerp(track.Min.x, track.Max.x, static_cast<float>(*done)), track.Max.y},
                            theme().accent, em(0.15));
    ImGui::Dummy(track.GetSize());
}

}  // namespace

float height_of_calls(const RunRecord& record) { return rows_of(record, 0).height(); }

const program::Step* draw_calls(const RunRecord& record, uint64_t selected, bool reveal) {
    const auto place = static_cast<size_t>(
        std::ranges::lower_bound(record.steps, selected, {}, &program::Step::number) - record.steps.begin());
    const std::optional<size_t> clicked = rows_of(record, selected).draw(reveal ? std::optional(place) : std::nullopt);
    return clicked ? &record.steps[*clicked] : nullptr;
}

void draw_call_timeline(ProgramState& state, const RunRecord* record, const ImRect& box) {
    const Pane pane("call timeline", box, theme().background, Pane::Scroll::No, ems(1.2, 0.8));
    if (record == nullptr && state.open_program.is_built()) {
        prose(tr("This program is already built for the simulated GPU."), kTitle);
        prose(tr("Choose Run to see every allocation, copy and launch, and to look inside any launch. The code is "
                 "shown as "
                 "it was compiled. To change it, edit your own files and build them again."),
              kBody, theme().muted);
        return;
    }
    if (record == nullptr) {
        prose(tr("Run a whole CUDA program, with no GPU."), kTitle);
        prose(tr("Warpbook builds it with nvcc, unchanged, and runs it on a simulated GPU. Every allocation, copy and "
                 "launch then appears here, and you can look inside any launch."),
              kBody, theme().muted);
        prose(tr("Nothing runs until you choose Build and run."), kBody, theme().muted);
        state.draft_to_open = draw_draft_list(state.drafts());
        return;
    }
    const float top = ImGui::GetCursorPosY();
    prose(program::state_of(*record), kTitle);
    keep_room(top + 2 * kTitle.height() + em(0.55));
    if (!record->over()) draw_progress(*record);
    if (record->executable && record->text_of(record->executable->seen_name(0)) != state.open_program.code())
        note(tr("The code has changed since this run."));
    for (const std::string& text : program::notes_on(*record, true)) note(text);
    const program::Step* clicked = draw_calls(*record, state.selected, std::exchange(state.reveal_selected, false));
    if (clicked == nullptr) return;
    state.selected = clicked->number;
    state.show(*record, record->location_of(clicked->site));
    if (const auto& launch = clicked->call.launch; launch && launch->ran && !launch->too_large_to_open)
        state.step_to_open = clicked->number;
}

}  // namespace wb::ui
