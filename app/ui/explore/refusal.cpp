#include "ui/explore/refusal.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using Status = launch::LaunchResult::Status;

void draw_illegal(workbook::Workbook& book, const launch::LaunchResult& result) {
    const analysis::IllegalLaunch& illegal = result.illegal;
    verbatim(dialect_is_opencl() ? illegal.opencl_error : fmt::format("{}: {}", illegal.kErrorName, illegal.kErrorText),
             {Size::Body, Face::Mono}, theme().problem);
    verbatim(illegal.limit, kBody);
    note(dialect_is_opencl()
             ? tr("No work-item runs, and nothing is printed: a program only finds out by checking what "
                  "`clEnqueueNDRangeKernel` returns.")
             : tr("No thread runs, and nothing is printed: a program only finds out by calling "
                  "`cudaGetLastError()`. Before CUDA 13, a bad shape was called `invalid configuration argument`."));
    if (illegal.nearest == result.launch.shape && dialect_is_opencl())
        return note(tr("Make the `__local` arrays smaller, in the code or under Data."));
    heading(tr("THE NEAREST LEGAL LAUNCH"));
    verbatim(launch::launch_line(illegal.nearest, illegal.nearest_shared_bytes, dialect()).text(),
             {Size::Body, Face::Mono});
    ImGui::Dummy({});
    if (!button(tr("Use this launch"), tr("Enter")) &&
        (!ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::GetIO().WantTextInput))
        return;
    book.change([&](launch::LaunchConfig& config) {
        config.shape = illegal.nearest;
        if (illegal.nearest_shared_bytes != result.launch.shared_bytes)
            config.shared_bytes = illegal.nearest_shared_bytes;
    });
}

}  // namespace

void draw_refusal(ExploreContext& state, const launch::LaunchResult& result, const ImRect& box) {
    ImRect covered = box;
    covered.Max += ems(1, 1);
    covered.Min.x -= em(1);
    const float width = std::min(em(27), box.GetWidth());
    const Pane veil("veil", covered, picture::faded(theme().background, 0.82), Pane::Scroll::Yes,
                    {(covered.GetWidth() - width) / 2, std::min(em(3), box.GetHeight() / 12)});
    if (result.status == Status::CompileError) return;
    const Card card(result.status == Status::LaunchError ? theme().problem : theme().accent, theme().panel);
    if (result.status == Status::LaunchError) return draw_illegal(state.book, result);
    verbatim(result.refusal_line != 0 ? tr("Line {}: {}", result.refusal_line, result.refusal) : result.refusal, kBody);
    if (result.status == Status::Unsupported) note(tr("That is Warpbook's limit, not a mistake of yours."));
    const launch::LaunchConfig& config = state.book.config();
    if (result.status == Status::Unusable && (!config.arguments.empty() || !config.kernel.empty()) &&
        button(tr("Use the defaults")))
        state.book.change([](launch::LaunchConfig& next) {
            next.arguments.clear();
            next.kernel.clear();
        });
}

}  // namespace wb::ui
