#include "export/export.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <fstream>

#include "export/html_page.hpp"
#include "export/programs.hpp"
#include "platform/system.hpp"
#include "text/encoding.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::exporting {
namespace {

using Status = launch::LaunchResult::Status;

struct Contents {
    std::string bytes;
    std::vector<std::string> remarks;
};

// A launch that is refused for its shape is worth showing, as a picture or as a program.
void require_launch(const launch::LaunchResult& result) {
    if (result.status == Status::CompileError)
        throw InputError(tr("The kernel does not compile, so there is nothing to export."));
    if (!result.ran() && result.status != Status::LaunchError) throw InputError(result.refusal);
}

Contents page_of(std::span<const workbook::Slide> slides, const picture::Theme& theme, const std::string& title) {
    launch::Runner runner;
    HtmlPage page(theme);
    std::vector<std::string> remarks;
    for (const workbook::Slide& slide : slides) {
        const DialectScope dialect_scope(slide.config.source.dialect());
        const launch::LaunchResultPointer result = runner.launch(slide.config);
        const LaunchedSlide answer = answer_of(runner, slide, result);
        page.add(answer, slide.view.hidden ? std::optional(question_of(runner, slide, result)) : std::nullopt,
                 result->ran() ? runner.debug_run(result).get() : nullptr);
        std::ranges::copy(answer.remarks, std::back_inserter(remarks));
    }
    return {page.finish(title), remarks};
}

Contents contents_of(const std::filesystem::path& file, std::span<const workbook::Slide> slides, size_t current,
                     const picture::Theme& theme) {
    if (current >= slides.size()) throw InputError(tr("There is no launch to export."));
    const workbook::Slide& slide = slides[current];
    const Format format = format_of(file, slide.config.source);
    if (format == Format::Html) return page_of(slides, theme, as_utf8(file.stem()));

    const DialectScope dialect_scope(slide.config.source.dialect());
    launch::Runner runner;
    const launch::LaunchResultPointer result = runner.launch(slide.config);
    require_launch(*result);
    if (format == Format::Program)
        return {for_compiler((dialect_is_opencl() ? opencl_program : cuda_program)(*result, file.filename()))};
    const LaunchedSlide shown = (slide.view.hidden ? question_of : answer_of)(runner, slide, result);
    const Figure figure(shown, theme, true);
    return {format == Format::Png ? figure.png() : figure.svg(), shown.remarks};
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

std::vector<std::string> write(const std::filesystem::path& file, std::span<const workbook::Slide> slides,
                               size_t current, const picture::Theme& theme) try {
    const Contents contents = contents_of(file, slides, current, theme);
    platform::write_text(file, contents.bytes);
    return contents.remarks;
} catch (const Unsupported& limit) {
    throw InputError(limit.what());
} catch (const std::bad_alloc&) {
    throw InputError(tr("This computer has too little memory to export the launch."));
}

}  // namespace wb::exporting
