#include "ui/explore/refusal.hpp"

#include "text/text.hpp"
#include "ui/kit/layout.hpp"

namespace wb::ui {
namespace {

using Status = workbook::Outcome::Status;

void draw_illegal(workbook::Workbook& book, const workbook::Outcome& outcome) {
    const analysis::IllegalLaunch& illegal = outcome.illegal;
    verbatim(speaks_opencl() ? illegal.opencl_error : fmt::format("{}: {}", illegal.kErrorName, illegal.kErrorText),
             {Size::Body, Face::Mono}, theme().problem);
    verbatim(illegal.limit, kBody);
    note(speaks_opencl()
             ? tr("No work-item runs, and nothing is printed: a program only finds out by checking what "
                  "`clEnqueueNDRangeKernel` returns.")
             : tr("No thread runs, and nothing is printed: a program only finds out by calling "
                  "`cudaGetLastError()`. Before CUDA 13, a bad shape was called `invalid configuration argument`."));
    if (illegal.nearest == outcome.launch.shape && speaks_opencl())
        return note(tr("Make the `__local` arrays smaller, in the code or under Arguments."));
    heading(tr("THE NEAREST LEGAL LAUNCH"));
    verbatim(workbook::launch_line(illegal.nearest, illegal.nearest_shared_bytes, dialect()).text(),
             {Size::Body, Face::Mono});
    ImGui::Dummy({});
    if (!button(tr("Use this launch"), tr("Enter")) &&
        (!ImGui::IsKeyPressed(ImGuiKey_Enter, false) || ImGui::GetIO().WantTextInput))
        return;
    book.change([&](workbook::Setup& setup) {
        setup.shape = illegal.nearest;
        if (illegal.nearest_shared_bytes != outcome.launch.shared_bytes)
            setup.shared_bytes = illegal.nearest_shared_bytes;
    });
}

}  // namespace

void draw_refusal(Bench& bench, const workbook::Outcome& outcome, const ImRect& box) {
    ImRect cover = box;
    cover.Max += ems(1, 1);
    cover.Min.x -= em(1);
    const float width = std::min(em(27), box.GetWidth());
    const Pane veil("veil", cover, picture::faded(theme().background, 0.82), Pane::Scroll::Yes,
                    {(cover.GetWidth() - width) / 2, std::min(em(3), box.GetHeight() / 12)});
    if (outcome.status == Status::CompileError) return;
    const Card card(outcome.status == Status::LaunchError ? theme().problem : theme().accent, theme().panel);
    if (outcome.status == Status::LaunchError) return draw_illegal(bench.book, outcome);
    verbatim(outcome.refusal_line != 0 ? tr("Line {}: {}", outcome.refusal_line, outcome.refusal) : outcome.refusal,
             kBody);
    if (outcome.status == Status::Unsupported) note(tr("That is Warpbook's limit, not a mistake of yours."));
    const workbook::Setup& setup = bench.book.setup();
    if (outcome.status == Status::Unusable && (!setup.arguments.empty() || !setup.kernel.empty()) &&
        button(tr("Use the defaults")))
        bench.book.change([](workbook::Setup& next) {
            next.arguments.clear();
            next.kernel.clear();
        });
}

}  // namespace wb::ui
