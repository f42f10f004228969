#include "export/export.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <fstream>

#include "export/html_page.hpp"
#include "export/programs.hpp"
#include "launch/gpu_launch.hpp"
#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::exporting {
namespace {

using Status = launch::LaunchResult::Status;

// The colourings that only a GPU can give are those of the buffers as it left them.
void repeat_on_gpu(LaunchedSlide& shown) {
    const view::MemoryView& memory_view = *shown.display.memory_view;
    if (memory_view.snapshot != nullptr) return;
    gpu::Engine engine;
    const auto ran = std::make_shared<launch::GpuLaunchResult>(launch::launch_on_gpu(engine, shown.result));
    if (!ran->ran()) return;
    const auto buffer = static_cast<size_t>(&memory_view.buffer - memory_view.trace.buffers.data());
    shown.display.memory_view = view::memory_view_of(ran, ran->traced, buffer, &memory_view.buffer);
    shown.display.colour = shown.slide.view.colour;
    shown.engine = engine.device().name;
}

LaunchedSlide show(launch::Runner& runner, const workbook::Slide& slide) {
    LaunchedSlide shown{.slide = slide, .result = runner.launch(slide.config), .engine = tr("CPU engine")};
    if (shown.result->ran()) shown.display = view::display_of(runner, shown.result, slide.view);
    if (view::needs_gpu(slide.view.colour) && shown.display.memory_view) repeat_on_gpu(shown);
    return shown;
}

// A launch that is refused for its shape is worth showing, as a picture or as a program.
void require_launch(const launch::LaunchResult& result) {
    if (result.status == Status::CompileError)
        throw InputError(tr("The kernel does not compile, so there is nothing to export."));
    if (!result.ran() && result.status != Status::LaunchError) throw InputError(result.refusal);
}

std::string page_of(std::span<const workbook::Slide> slides, const picture::Theme& theme, const std::string& title) {
    launch::Runner runner;
    HtmlPage page(theme);
    for (const workbook::Slide& slide : slides) {
        const DialectScope dialect_scope(slide.config.source.dialect());
        const LaunchedSlide shown = show(runner, slide);
        page.add(shown,
                 shown.result->ran() ? runner.debug_run(shown.result)->findings : std::vector<analysis::Finding>{});
    }
    return page.finish(title);
}

std::string contents_of(const std::filesystem::path& file, std::span<const workbook::Slide> slides, size_t current,
                        const picture::Theme& theme) {
    if (current >= slides.size()) throw InputError(tr("There is no launch to export."));
    const workbook::Slide& slide = slides[current];
    const Format format = format_of(file, slide.config.source);
    if (format == Format::Html) return page_of(slides, theme, as_utf8(file.stem()));

    const DialectScope dialect_scope(slide.config.source.dialect());
    launch::Runner runner;
    if (format == Format::Program) {
        const launch::LaunchResultPointer result = runner.launch(slide.config);
        require_launch(*result);
        return for_compiler((dialect_is_opencl() ? opencl_program : cuda_program)(*result, file.filename()));
    }
    const LaunchedSlide shown = show(runner, slide);
    require_launch(*shown.result);
    const Figure figure(shown, theme, !slide.view.hidden, true);
    return format == Format::Png ? figure.png() : figure.svg();
}

}  // namespace

Format format_of(const std::filesystem::path& file, const compile::Source& source) {
    const std::string extension = extension_of(file.string());
    if (extension == ".png") return Format::Png;
    if (extension == ".svg") return Format::Svg;
    if (extension == ".html" || extension == ".htm") return Format::Html;
    if (source.is_opencl() ? extension != ".c" && extension != ".cpp" : extension != ".cu")
        throw InputError(tr("Warpbook cannot export {}. For this kernel the name must end in one of: {}",
                            file.filename().string(),
                            source.is_opencl() ? ".png .svg .html .c .cpp" : ".png .svg .html .cu"));
    if (std::error_code missing;
        !source.folder.empty() &&
        std::filesystem::equivalent(file, std::filesystem::path(source.folder) / source.name, missing))
        throw InputError(tr("{} is the kernel's own file. Export to another name.", file.filename().string()));
    return Format::Program;
}

bool is_free_for_export(const std::filesystem::path& file) {
    // How each kind of export starts.
    static const RE2 mark(
        R"((?s)^(// Exported from Warpbook: |.PNG.{29}.{4}tEXtSoftware\x00Warpbook|<svg [^\n]*'DejaVu Sans Mono', monospace">\n|)"
        R"(<!DOCTYPE html>.*content="default-src 'none'; img-src data:; style-src.*:root \{ --background: |$))",
        RE2::Latin1);
    std::string start(4096, '\0');
    std::ifstream in(file, std::ios::binary);
    if (std::error_code missing; !in) return !std::filesystem::exists(file, missing);
    start.resize(static_cast<size_t>(in.read(start.data(), std::ssize(start)).gcount()));
    return RE2::PartialMatch(start, mark);
}

void write(const std::filesystem::path& file, std::span<const workbook::Slide> slides, size_t current,
           const picture::Theme& theme) try {
    platform::write_text(file, contents_of(file, slides, current, theme));
} catch (const Unsupported& limit) {
    throw InputError(limit.what());
} catch (const std::bad_alloc&) {
    throw InputError(tr("This computer has too little memory to export the launch."));
}

}  // namespace wb::exporting
