#include "ui/errors/page_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/problem_cards.hpp"

namespace wb::ui {
namespace {

bool can_try(const explain::Example& example) {
    return example.check == explain::Example::Check::Build && !compile::Toolchain::find().nvcc.empty();
}

}  // namespace

std::shared_ptr<const PageView::Result> PageView::result() {
    if (!attempt_) return nullptr;
    return trials_.ask(*attempt_, [attempt = *attempt_](const std::stop_token& cancel) {
        const workbook::Trial trial = workbook::try_example(attempt.page->example, attempt.command, attempt.code,
                                                            workbook::Steps::BuildOnly, cancel);
        return Result{trial, explain::explain(trial.log, attempt.code)};
    });
}

void PageView::draw_message(const Result* result) const {
    constexpr size_t kMostShown = 2500;
    const explain::Example& example = page_->example;
    const bool clean = result != nullptr && result->trial.passed && result->explanation.empty();
    const size_t reported = example.tool.find(", as reported");
    heading(attempt_                        ? tr("WHAT THE COMPILER SAYS NOW")
            : reported == std::string::npos ? tr("THE MESSAGE, FROM {}", example.tool)
                                            : tr("THE MESSAGE, AS REPORTED FROM {}", example.tool.substr(0, reported)));
    const Card card(attempt_ && result == nullptr ? theme().muted
                    : clean                       ? theme().good
                                                  : theme().problem,
                    theme().well);
    if (!example.command.empty())
        verbatim("$ " + (attempt_ ? attempt_->command : example.command), kCode, theme().muted);
    if (attempt_ && result == nullptr) return note(tr("Compiling…"));
    if (clean) return verbatim(tr("It builds, with no error or warning."), kSmall, theme().good);
    verbatim(trimmed(result != nullptr ? result->trial.log : example.message).substr(0, kMostShown));
}

std::optional<compile::Source> PageView::draw_example() {
    const explain::Example& example = page_->example;
    Draft& draft = drafts_.at(page_);
    const std::shared_ptr<const Result> latest = result();
    const bool untouched = draft.text() == example.broken && command_ == example.command;
    if (!can_try(example)) {
        if (!example.broken.empty()) {
            heading(tr("THE BROKEN CODE"));
            std::vector<CodeLine> lines = numbered(example.broken);
            for (const auto& [line, mark] : marks_of(recorded_))
                if (line - 1 < lines.size()) lines[line - 1].tint = mark.tint;
            code_box("broken", lines);
        }
        draw_message(nullptr);
        return std::nullopt;
    }
    heading(tr("TRY IT · {}", example.file));
    const bool current = latest && attempt_->code == draft.text();
    draft.draw(tr("Example"),
               {room(), Editor::height_for(std::clamp<size_t>(lines_of(draft.text()).size() + 1, 4, 18))},
               current     ? marks_of(latest->explanation)
               : untouched ? marks_of(recorded_)
                           : Editor::Marks{});
    bool compiles = pill(tr("Compile"), true, tr("Run the real compiler on the code above"));
    const bool repaired = draft.text() == example.repaired && command_ == example.repaired_command;
    if (!repaired && next_pill(tr("Apply the repair"))) {
        draft.history.set(example.repaired);
        command_ = example.repaired_command;
        compiles = true;
    }
    if (!untouched && next_pill(tr("Break it again"))) {
        draft.history.set(example.broken);
        command_ = example.command;
        attempt_.reset();
    }
    const bool runs = current && latest->trial.passed && example.other_files.empty() && example.file.ends_with(".cu") &&
                      draft.text().find("__global__") != std::string::npos;
    const bool opens = runs && next_pill(tr("Open in Explore"), true);
    if (compiles) attempt_ = {page_, command_, draft.text()};
    draw_message(result().get());
    return opens ? std::optional(compile::Source{example.file, draft.text()}) : std::nullopt;
}

void PageView::draw_reason() const {
    const explain::Example& example = page_->example;
    heading(tr("WHY"));
    prose(explain::fill_in(page_->reason, {}));
    heading(tr("THE REPAIR"));
    prose(explain::fill_in(page_->fix, {}));
    if (example.repaired != example.broken) diff_box("repair", example.broken, example.repaired, 2);
    if (example.repaired_command == example.command) return;
    const Card card(theme().good, theme().well);
    verbatim("$ " + example.repaired_command);
}

std::optional<compile::Source> PageView::draw(const explain::Page& page) {
    if (std::exchange(page_, &page) != &page) {
        if (const auto [draft, fresh] = drafts_.try_emplace(&page); fresh)
            draft->second.history = workbook::History(page.example.broken);
        command_ = page.example.command;
        recorded_ = explain::explain(page.example.message, page.example.broken);
        attempt_.reset();
    }
    prose(translated(page.title), kTitle);
    prose(explain::fill_in(page.meaning, {}));
    if (const course::Lesson* lesson = course::built_in_pack().about_error(page.cause);
        lesson != nullptr && link(tr("Learn it in the lesson “{}”", lesson->text().title)))
        lesson_to_open = lesson;
    ImGui::Dummy(ems(0, 0.3));
    // Side by side where there is room.
    const float gap = em(1.6), width = room() >= em(50) ? std::floor((room() - gap) / 2) : room();
    ImGui::BeginChild("mistake", {width, 0}, ImGuiChildFlags_AutoResizeY);
    std::optional<compile::Source> wanted = draw_example();
    ImGui::EndChild();
    if (width < room()) ImGui::SameLine(0, gap);
    ImGui::BeginChild("reason", {width, 0}, ImGuiChildFlags_AutoResizeY);
    draw_reason();
    ImGui::EndChild();
    return wanted;
}

}  // namespace wb::ui
