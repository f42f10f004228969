#include <algorithm>

#include "program/capture.hpp"
#include "program/run_text.hpp"
#include "tasks/latest_job.hpp"
#include "text/text.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/recorded_run_view.hpp"
#include "ui/lessons/run_view.hpp"
#include "ui/program/call_timeline.hpp"
#include "ui/program/launch_view.hpp"

namespace wb::ui {
namespace {

class LessonRun final : public RunView {
public:
    explicit LessonRun(Backend& backend) : launch_(backend), loading_([&backend] { backend.wake(); }) {}

    // The first launch with a fault, or else the first.
    void show(std::shared_ptr<const program::RunRecord> run) override {
        run_ = std::move(run);
        selected_ = 0;
        pictured_ = false;
        error_.clear();
        loading_.cancel();
        const auto best = std::ranges::max_element(run_->steps, {}, [](const program::Step& step) {
            return !step.call.launch || !step.call.launch->saved ? 0 : step.call.launch->faults.empty() ? 1 : 2;
        });
        if (best != run_->steps.end()) open(*best);
    }

    void update() override {
        if (const auto loaded = loading_.take()) {
            error_ = loaded->error;
            pictured_ = loaded->value.has_value();
            if (pictured_) launch_.show(*loaded->value, {});
        }
        launch_.book.update();
    }

    bool settled() const override { return !loading_.busy() && launch_.book.settled(); }
    Explore& launch() override { return launch_.explore; }

    uint32_t draw(const ImRect& box) override {
        const float line = std::round(box.Min.y + std::min(height_of_calls(*run_) + em(0.5), 0.45F * box.GetHeight()));
        const program::Step* clicked = nullptr;
        {
            const Pane pane("calls", {box.Min, {box.Max.x, line}}, theme().background, Pane::Scroll::No, ems(1.2, 0.1));
            clicked = draw_calls(*run_, selected_, false);
        }
        const ImRect rest({box.Min.x, line}, box.Max);
        if (pictured_) {
            launch_.explore.grid_pane.draw(launch_.explore.state, rest, GridPane::Use::Inset);
        } else if (!loading_.busy()) {
            const Pane pane("no launch", rest, theme().background, Pane::Scroll::No, ems(1.2, 0.8));
            verbatim(!error_.empty()           ? error_
                     : run_->launches_ran == 0 ? tr("No kernel ran, so there is nothing to picture.")
                                               : tr("This launch is too large to look inside."),
                     kBody, theme().muted);
        }
        if (clicked == nullptr) return 0;
        open(*clicked);
        return run_->location_of(clicked->site).line;
    }

    void draw_output() override { draw_program_output(output_, run_->output); }

private:
    void open(const program::Step& step) {
        if (!step.call.launch || !step.call.launch->saved) return;
        selected_ = step.number;
        loading_.submit([executable = run_->executable, launched = *step.call.launch](const std::stop_token&) {
            return program::config_of(executable, launched);
        });
    }

    std::shared_ptr<const program::RunRecord> run_;
    LaunchView launch_;
    Editor output_{Editor::Kind::Plain};
    uint64_t selected_ = 0;
    bool pictured_ = false;
    std::string error_;
    tasks::LatestJob<launch::LaunchConfig> loading_;
};

}  // namespace

std::unique_ptr<RunView> make_run_view(Backend& backend) { return std::make_unique<LessonRun>(backend); }

}  // namespace wb::ui
