// Predict, then reveal: the launch is shown with its result hidden, and the learner clicks cells or gives a number.
#include <algorithm>
#include <random>
#include <utility>

#include "text/dialect.hpp"
#include "ui/kit/layout.hpp"
#include "ui/kit/stepper.hpp"
#include "ui/lessons/task.hpp"

namespace wb::ui {
namespace {

class PredictionTask : public Task {
public:
    explicit PredictionTask(const Desk& desk) : Task(desk), posing_(wake()) { pose(0); }

    void update() override {
        const Speaking speaking(lesson_.task.setup.source.dialect());
        if (auto posed = posing_.take()) {
            question_ = std::move(posed->first);
            fault_ = std::move(posed->second);
            if (std::exchange(wanted_, false) && question_) ask();
        }
        const bool on_screen = question_ && bench_.book.setup() == question_->slide.setup;
        if (phase_ != Phase::Reading && !on_screen) {
            phase_ = Phase::Reading;
            bench_.viewer.hidden = bench_.slide() != nullptr && bench_.slide()->view.hidden;
            bench_.quiz = {};
        }
        // Looking without answering is allowed, but passes nothing.
        if (phase_ == Phase::Asking && !bench_.viewer.hidden) reveal(Phase::Peeked);
        Quiz& quiz = bench_.quiz;
        const bool is_asked = on_screen && (bench_.viewer.hidden || phase_ != Phase::Reading);
        quiz.question = is_asked ? question_->text() : "";
        quiz.threads = is_asked ? question_->threads : std::vector<int64_t>{};
        quiz.picking = phase_ == Phase::Asking && question_->takes_cells();
    }

    void draw() override {
        if (!fault_.empty()) return verbatim(fault_, kSmall, theme().problem);
        if (phase_ == Phase::Asking) return draw_asking();
        if (phase_ != Phase::Reading) draw_result();
        const bool passed = home_.progress(lesson_).now().passed;
        if (phase_ == Phase::Reading && !passed && lesson_.text().task.empty())
            prose(tr("Say what a launch will do, before you see it."));
        const std::string label = seen_ || passed ? tr("Another question") : tr("Ask me");
        if (passed ? pill(label, true, tr("Ctrl+Enter")) : button(label, tr("Ctrl+Enter"))) act();
    }

    void act() override {
        if (phase_ == Phase::Asking) {
            const bool right = question_->takes_cells() ? std::ranges::equal(bench_.quiz.picks, question_->cells)
                                                        : count_ == question_->count;
            if (right) pass();
            return reveal(right ? Phase::Right : Phase::Wrong);
        }
        const bool needs_fresh = seen_ || home_.progress(lesson_).now().passed;
        if (needs_fresh) pose(std::random_device()() | 1);
        wanted_ = posing_.busy();
        if (!wanted_ && question_) ask();
    }

    // Digits would otherwise change a dimension, and with it the question.
    void take_keys() override {
        if (phase_ != Phase::Asking) return;
        if (const std::string digits = take_digits(); !digits.empty() && !question_->takes_cells())
            field_.type_digits(digits);
    }

    bool busy() const override { return posing_.busy(); }
    bool under_way() const override { return phase_ == Phase::Asking; }
    const course::Question* question() const override { return question_ ? &*question_ : nullptr; }

private:
    enum class Phase : uint8_t { Reading, Asking, Right, Wrong, Peeked };
    using Posed = std::pair<std::optional<course::Question>, std::string>;

    void pose(uint32_t draw) {
        posing_.submit([this, draw](const std::stop_token& cancel) -> Posed {
            try {
                return {course::pose(tools_.runner, lesson_, draw, cancel), {}};
            } catch (const std::exception& error) {
                return {std::nullopt, error.what()};
            }
        });
    }

    void ask() {
        workbook::Slide slide = question_->slide;
        slide.view.depth = Depth::None;
        slide.view.hidden = true;
        bench_.follow(slide);
        bench_.quiz = {};
        count_ = 0;
        phase_ = Phase::Asking;
    }

    void reveal(Phase outcome) {
        phase_ = outcome;
        seen_ = true;
        bench_.look(question_->slide.view);
        bench_.quiz.right = question_->cells;
    }

    void draw_asking() {
        prose(question_->text(), kBold);
        if (question_->takes_cells()) {
            note(bench_.quiz.picks.empty()
                     ? tr("Click them in the picture. Shift+click takes the cells in between too.")
                     : tr_count(bench_.quiz.picks.size(), "{} cell chosen. Click one again to drop it.",
                                "{} cells chosen. Click one again to drop it."));
        } else {
            if (const auto change = field_.draw(tr("Your answer"), count_, em(7), theme().text, true, {0, em(2)}))
                count_ = std::max<int64_t>(change->value, 0);
            ImGui::SameLine();
        }
        if (button(tr("Reveal"), tr("Ctrl+Enter"))) act();
    }

    void draw_result() const {
        prose(question_->text(), kSmall, theme().muted);
        const std::string answer = grouped(static_cast<uint64_t>(question_->count));
        if (phase_ == Phase::Right)
            return verbatim(question_->takes_cells() ? tr("Right.") : tr("Right: {}.", answer), kBold, theme().good);
        if (question_->takes_cells())
            return prose(phase_ == Phase::Wrong
                             ? tr("**Not quite.** A cross marks a wrong cell, and a plus one that you missed.")
                             : tr("The cells are marked in the picture."));
        prose(phase_ == Phase::Wrong
                  ? tr("**Not quite.** You said {}, and it is {}.", grouped(static_cast<uint64_t>(count_)), answer)
                  : tr("It is {}.", answer));
    }

    std::optional<course::Question> question_;
    std::string fault_;
    Phase phase_ = Phase::Reading;
    bool wanted_ = false, seen_ = false;  // the question that is on its way; the answer to the last
    int64_t count_ = 0;
    Stepper field_;
    workbook::Background<Posed> posing_;
};

}  // namespace

std::unique_ptr<Task> prediction_task(const Task::Desk& desk) { return std::make_unique<PredictionTask>(desk); }

}  // namespace wb::ui
