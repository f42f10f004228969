#include "ui/explore/findings_pane.hpp"

#include <algorithm>

#include "text/text.hpp"
#include "ui/explore/finding_lessons.hpp"
#include "ui/kit/layout.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {
namespace {

// How much of its card a finding shows. A tooltip has the rest.
enum class Fold : uint8_t { Whole, NoAdvice, OnlyTitle };

// The least that lets all the cards fit in `height`. The first ones keep their messages longest.
std::vector<Fold> folds_for(const std::vector<analysis::Finding>& findings, float height) {
    const float width = room() - 2 * Card::padding().x;
    const auto height_of = [&](const std::string& text) {
        return wrapped_size(text, kSmall, width).y + Card::spacing();
    };
    float advice = 0;
    for (const analysis::Finding& finding : findings) {
        height -= height_of_card_title(finding.title, finding.line, width) + Card::spacing() + pill_height() +
                  2 * Card::padding().y + ImGui::GetStyle().ItemSpacing.y;
        advice += height_of(finding.advice);
    }
    std::vector<Fold> folds;
    for (const analysis::Finding& finding : findings) {
        height -= height_of(finding.message);
        folds.push_back(height >= 0 ? Fold::NoAdvice : Fold::OnlyTitle);
    }
    if (advice <= height) std::ranges::fill(folds, Fold::Whole);
    return folds;
}

void draw_actions(Bench& bench, const analysis::Finding& finding, size_t index) {
    if (pill(tr("Show me"), true)) bench.show(finding);
    if (finding.fault.kind == FaultKind::Race &&
        next_link(tr("Two orders"), tr("Run the launch in two orders that CUDA allows, and compare the results"))) {
        bench.go_to(Depth::Race);
        bench.race = index;
    }
    if (bench.in_lesson) return;
    if (const course::Lesson* lesson = lesson_about(finding.fault, bench.book.results.outcome()->traced.trace);
        lesson != nullptr && next_link(tr("Lesson"), tr("Learn it in the lesson “{}”", lesson->text().title)))
        bench.lesson_to_open = lesson;
}

void draw_finding(Bench& bench, const analysis::Finding& finding, size_t index, Fold fold) {
    const Item item(index);
    {
        const Card card(theme().problem);
        if (draw_card_title(finding.title, {finding.line}) != 0) bench.editor.reveal(finding.line);
        if (fold != Fold::OnlyTitle) verbatim(finding.message, kSmall);
        if (fold == Fold::Whole) verbatim(finding.advice, kSmall, theme().muted);
        draw_actions(bench, finding, index);
    }
    if (fold != Fold::Whole && !ImGui::IsAnyItemHovered())
        help(fold == Fold::OnlyTitle ? finding.message + "\n" + finding.advice : finding.advice);
}

void draw_output(const std::string& output) {
    constexpr size_t kMostLines = 200, kMostBytes = 20'000;
    if (output.empty()) return;
    heading(tr("THE KERNEL PRINTED"));
    const Card card(picture::kClear, theme().well);
    const std::vector<std::string_view> lines = lines_of(std::string_view(output).substr(0, kMostBytes));
    for (size_t i = 0; i < std::min(lines.size(), kMostLines); ++i) verbatim(lines[i]);
    if ((lines.size() > kMostLines || output.size() > kMostBytes) && link(tr("There is more. Copy it all")))
        ImGui::SetClipboardText(output.c_str());
}

void draw_gpu_card(Bench& bench) {
    const workbook::Pipeline& results = bench.book.results;
    if (!results.device() || !results.device()->usable()) return;
    heading(tr("ON THE GPU"));
    const Card card(theme().good);
    verbatim(results.device()->name, kBold);
    if (!results.gpu_outcome()) return note(tr("Launching…"));
    prose(results.gpu_outcome()->summary(), kSmall);
    if (results.gpu_outcome()->ran() &&
        link(bench.viewer.wants_gpu() ? tr("Show the CPU engine's picture") : tr("Show the GPU's picture")))
        bench.viewer.show_gpu(!bench.viewer.wants_gpu());
}

}  // namespace

bool stage_has_messages(const Bench& bench) {
    const workbook::Pipeline& results = bench.book.results;
    return results.outcome() && results.outcome()->status == workbook::Outcome::Status::CompileError &&
           !results.last_good();
}

void draw_compiler_messages(Bench& bench, Wording wording) {
    const workbook::BuildPointer build = bench.book.results.outcome()->build;
    if (build->explanation.empty()) return;
    heading(tr("THE COMPILER SAYS"));
    const Item item(SIZE_MAX);
    const ProblemRequest request = draw_problems(build->explanation, build->request.source.text, wording);
    if (request.repaired && build->request.source == bench.book.setup().source) bench.book.edit(*request.repaired);
    if (request.line != 0) bench.editor.reveal(request.line);
    if (!request.page.empty()) bench.page_to_open = request.page;
}

void draw_findings(Bench& bench, float bottom) {
    const workbook::OutcomePointer outcome = bench.book.results.outcome();
    if (!outcome) return;
    if (bench.viewer.hidden) {
        if (!bench.in_lesson && pill(tr("Show the answer"), true, tr("Hide or show the result (H)"))) bench.hide(false);
        return;
    }
    if (!stage_has_messages(bench)) draw_compiler_messages(bench, Wording::Brief);
    if (!outcome->ran()) return;
    const std::vector<analysis::Finding>& findings = bench.book.results.findings();
    const bool all_clear = findings.empty() && outcome->launch.checks;
    if (all_clear || !findings.empty()) heading(all_clear ? tr("CHECKS") : tr("WHAT WENT WRONG"));
    if (all_clear) note(tr("No thread goes out of bounds, reads unwritten memory or races with another."));
    const std::vector<Fold> folds = folds_for(findings, bottom - ImGui::GetCursorPosY());
    for (size_t i = 0; i < findings.size(); ++i) draw_finding(bench, findings[i], i, folds[i]);
    draw_output(outcome->traced.trace.output);
    draw_gpu_card(bench);
}

}  // namespace wb::ui
