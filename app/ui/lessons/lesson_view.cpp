#include "ui/lessons/lesson_view.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "course/lesson_slides.hpp"
#include "course/program_check.hpp"
#include "ui/frame/copy_link.hpp"
#include "ui/frame/in_browser.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/prose_view.hpp"
#include "ui/lessons/recorded_run_view.hpp"

namespace wb::ui {

void LessonView::open(const course::Pack& pack, const course::Lesson& lesson) {
    close();
    pack_ = &pack;
    lesson_ = &lesson;
    user_data_.settings.change([name = lesson.id()](storage::Settings& s) { s.lesson = name; });

    ExploreContext& state = explore.state;
    launch::LaunchConfig config = lesson.start.config;
    if (lesson.needs_code())
        config.source.text = user_data_.progress(lesson.id()).current().code.value_or(config.source.text);
    state.own_code = lesson.needs_code() ? std::optional(config.source) : std::nullopt;
    state.solution_name = lesson.solution.name;
    state.solution_is_private = !lesson.is_built_in;
    state.in_lesson = true;
    state.viewer = {};
    state.quiz = {};
    state.at = 0;
    book.reset_to(config);
    state.set_view(lesson.start.view);
    explore.projects_code = true;
    shows_recording_ = true;

    const Task::Context context{lesson, state, user_data_, tools_};
    task_ = lesson.needs_code()                  ? coding_task(context)
            : lesson.kind == course::Kind::Match ? matching_task(context)
                                                 : prediction_task(context);
    slides_made_for_ = {nullptr, std::nullopt};
    update();
}

void LessonView::close() {
    if (task_) task_->update();
    task_.reset();
    lesson_ = nullptr;
}

void LessonView::update() {
    book.update();
    if (!task_) return;
    task_->update();
    take_run();
    const course::Question* question = task_->question();
    const std::pair wanted(&lesson_->text(),
                           question != nullptr ? std::optional(question->slide.config) : std::nullopt);
    if (std::exchange(slides_made_for_, wanted) == wanted) return;
    ExploreContext& state = explore.state;
    state.list = course::slides_of(*lesson_, question);
    state.at = std::min(state.at, state.list.size() - 1);
}

void LessonView::take_run() {
    if (const Task::Run run = task_->run(); std::exchange(run_, run.record) != run.record) {
        if (run_ && !run_view_) run_view_ = make_run_view(explore.state.backend);
        shows_run_ = run_ && run_view_;
        if (shows_run_) run_view_->show(run_);
    }
    if (explore.state.shows_example()) shows_run_ = false;
    if (run_view_) run_view_->update();
}

std::string LessonView::headline() const {
    const course::RecordedRun* recorded = shown_recording();
    return recorded != nullptr ? headline_of(*recorded) : task_->verdict();
}

void LessonView::launch_again() {
    book.pipeline.launch_again();
    if (run_view_) run_view_->launch().state.book.pipeline.launch_again();
}

void LessonView::show_hint() {
    const int64_t shown = user_data_.progress(lesson_->id()).current().hints;
    if (shown < std::ssize(lesson_->text().hints))
        user_data_.progress(lesson_->id()).change([shown](storage::Progress& p) { p.hints = shown + 1; });
}

bool LessonView::turn(int by) {
    const auto next = static_cast<size_t>(lesson_ - pack_->lessons.data() + by);
    if (next < pack_->lessons.size()) open(*pack_, pack_->lessons[next]);
    return next < pack_->lessons.size();
}

void LessonView::follow_link(const std::string& link) {
    ExploreContext& state = explore.state;
    if (const auto cause = course::link_target(link, "error")) state.page_to_open = *cause;
    if (const auto name = course::link_target(link, "launch"); name && lesson_->launches.contains(*name)) {
        state.follow(lesson_->launches.at(*name));
        shows_run_ = shows_recording_ = false;
    }
    const auto name = course::link_target(link, "lesson");
    if (const course::Pack* holder = name ? pack_->holder_of(*name) : nullptr)
        after_drawing_ = [this, holder, name] { open(*holder, *holder->find(*name)); };
}

void LessonView::draw_heading() {
    const auto number = static_cast<size_t>(lesson_ - pack_->lessons.data()) + 1;
    if (pill(tr("All lessons"))) after_drawing_ = [this] { close(); };
    const std::string place = tr("{} of {}", number, pack_->lessons.size());
    to_right(kSmall.width(place) + 2 * pill_height() + em(0.5));
    if (icon_button(Icon::Left, tr("Previous lesson"), number > 1, tr("PgUp"))) after_drawing_ = [this] { turn(-1); };
    ImGui::SameLine(0, em(0.2));
    row_label(place);
    ImGui::SameLine(0, em(0.2));
    if (icon_button(Icon::Right, tr("Following lesson"), number < pack_->lessons.size(), tr("PgDn")))
        after_drawing_ = [this] { turn(1); };
}

// After the last hint comes the solution, if the pack has one. It is the lesson's last slide.
void LessonView::draw_hint_link(size_t hints_shown) {
    const bool has_hint = hints_shown < lesson_->text().hints.size();
    if (!has_hint && (lesson_->is_handout || lesson_->kind == course::Kind::Predict)) return;
    const std::string label = !has_hint ? tr("Show the solution") : hints_shown == 0 ? tr("Hint") : tr("Another hint");
    to_right(kSmall.width(label));
    if (!link(label, has_hint ? desktop_key(explore.state.backend, "F3")
                              : tr("Looking does not pass the lesson, and your own work is kept.")))
        return;
    if (has_hint) return show_hint();
    explore.state.go_to_slide(explore.state.list.size() - 1);
}

void LessonView::draw_task(std::string& clicked) {
    const course::LessonText& text = lesson_->text();
    const storage::Progress progress = user_data_.progress(lesson_->id()).current();
    // A lesson that cannot be passed here explains itself beside its solution, and always leads on.
    const bool only_shown = !course::can_be_checked(*lesson_),
               explains = (progress.passed && !task_->under_way()) || (only_shown && shows_solution());
    verbatim(progress.passed ? tr("{} · passed", name_of(lesson_->kind)) : name_of(lesson_->kind), kLabel,
             progress.passed ? theme().good : theme().accent);
    const size_t hints = explains ? 0 : std::min(static_cast<size_t>(progress.hints), text.hints.size());
    if (!explains) draw_hint_link(hints);
    if (!explains || lesson_->kind != course::Kind::Predict) draw_prose(text.task, clicked);
    task_->draw();
    if (recording() != nullptr && link(shows_solution() ? tr("Back to the task") : tr("See the solution run"))) {
        explore.state.go_to_slide(shows_solution() ? 0 : explore.state.list.size() - 1);
        shows_recording_ = true;
    }
    for (size_t i = 0; i < hints; ++i) {
        const Card card(theme().block, theme().well);
        draw_prose(text.hints[i], clicked);
    }
    if (!explains && !only_shown) return;
    if (explains) {
        const Card card(theme().good, theme().well);
        draw_prose(text.explanation, clicked);
    }
    const bool is_last = lesson_ == &pack_->lessons.back();
    if (button(is_last ? tr("Back to all lessons") : tr("Next lesson")))
        after_drawing_ = [this] {
            if (!turn(1)) close();
        };
}

// The task stays in view at the bottom. Each part scrolls if there is too little room for both.
void LessonView::draw_text(const ImRect& box) {
    ImGui::PushID(lesson_);
    const float head = box.Min.y + em(2.7),
                line = std::round(box.Max.y - std::min(task_height_, (box.Max.y - head) * 0.68F));
    std::string clicked;
    {
        const Pane pane("heading", {box.Min, {box.Max.x, head}}, theme().panel, Pane::Scroll::No);
        draw_heading();
    }
    {
        const Pane pane("idea", {box.Min.x, head, box.Max.x, line}, theme().panel, Pane::Scroll::Yes, ems(1, 0.4));
        const std::string& chapter = pack_->chapter_of(*lesson_).title.current();
        verbatim(!lesson_->is_built_in && pack_->has_solutions() ? chapter + " · " + tr("Teacher's copy") : chapter,
                 kLabel, theme().muted);
        prose(lesson_->text().title, kTitle);
        draw_prose(lesson_->text().idea, clicked);
        if (link(tr("Copy link"), tr("Copy an address that opens this lesson. Your code is not in it.")))
            copy_link(link_to(*lesson_), explore.state.backend, notices_);
    }
    {
        const Pane pane("task", {{box.Min.x, line}, box.Max}, picture::mix(theme().panel, theme().accent_fill, 0.3),
                        scroll_if(task_height_ > box.Max.y - line + 1));
        draw_task(clicked);
        const float height = ImGui::GetCursorPosY() + em(0.5);
        if (std::exchange(task_height_, height) < height) ImGui::SetScrollHereY(1);
    }
    ImGui::PopID();
    if (!clicked.empty()) follow_link(clicked);
}

void LessonView::draw(const ImRect& box) {
    Explore::LessonParts parts{.draw_text = [this](const ImRect& left) { draw_text(left); }};
    if (lesson_->is_program) parts.draw_banner = [this](const ImRect& middle) { return draw_program_banner(middle); };
    if (shows_run_) {
        parts.draw_run = [this](const ImRect& middle) {
            if (const uint32_t line = run_view_->draw(middle); line != 0) explore.state.editor.reveal(line);
        };
        parts.draw_output = [this] { run_view_->draw_output(); };
    } else if (const course::RecordedRun* recorded = shown_recording()) {
        parts.draw_run = [this, recorded](const ImRect& middle) {
            if (const uint32_t line = draw_recorded_run(*recorded, middle); line != 0)
                explore.state.editor.reveal(line);
        };
        parts.draw_output = [this, recorded] { draw_program_output(recorded_output_, recorded->output); };
    }
    explore.draw_beside(box, parts);
    task_->update();
    // After the fields have taken in what was typed.
    if (pressed_ctrl_enter() && !ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) task_->act();
    if (after_drawing_) std::exchange(after_drawing_, {})();
}

}  // namespace wb::ui
