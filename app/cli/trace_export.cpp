#include "cli/trace_export.hpp"

#include "export/export.hpp"
#include "text/text.hpp"

namespace wb::cli {
namespace {

template <class Choice>
Choice choice_named(const auto& names, const std::string& name) {
    return static_cast<Choice>(std::ranges::find(names, name) - names.begin());
}

view::ViewOptions view_asked_for(const TraceOptions& options, const DetailReport& detail) {
    view::ViewOptions view{.colour = choice_named<view::ColourBy>(view::kColourNames, options.colour),
                           .memory = {.reads = options.detail.reads},
                           .pinned = detail.pinned,
                           .layout = choice_named<view::Layout>(view::kLayoutNames, options.layout),
                           .content = choice_named<view::CellContent>(view::kContentNames, options.cells),
                           .overlay = options.overlay,
                           .reference = options.reference};
    if (options.detail.in_block != 0) view.memory.block = options.detail.in_block;
    const bool shows_one =
        view.layout == view::Layout::OneArray || view.layout == view::Layout::Rounds || options.detail.reads;
    if (detail.memory)
        view.memory = detail.memory->memory();
    else if (shows_one)
        view.memory.name = detail.pinned.memory.name;
    if (options.detail.counters) {
        view.detail = view::DetailView::Counters;
    } else if (options.detail.until || detail.position) {
        view.detail = view::DetailView::Timeline;
        view.step = options.detail.until.value_or(detail.position.value_or(0));
        if (!options.detail.until) view.step_size = replay::StepSize::Thread;
    }
    return view;
}

}  // namespace

void export_launch(const TraceOptions& options, const launch::LaunchConfig& config, const Report& report) {
    const workbook::Slide slide{.config = config, .view = view_asked_for(options, report.detail)};
    if (view::needs_gpu(slide.view.colour) && !(report.on_gpu && report.on_gpu->ran()))
        throw InputError(tr("--colour {} needs a launch on a GPU.", options.colour));
    for (const std::string& remark :
         exporting::write(options.export_to, {&slide, 1}, 0,
                          options.theme == "dark" ? picture::Theme::dark() : picture::Theme::light()))
        fmt::print(stderr, "warpbook: {}\n", remark);
}

}  // namespace wb::cli
