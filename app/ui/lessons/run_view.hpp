// In a lesson on host code: what the learner's own program did when it was checked. Whole programs are an optional
// part, so ui/program implements this.
#pragma once

#include "course/verdict.hpp"
#include "ui/explore/explore.hpp"

namespace wb::ui {

class RunView {
public:
    virtual ~RunView() = default;

    virtual void show(std::shared_ptr<const program::RunRecord> run) = 0;
    virtual void update() = 0;
    virtual bool settled() const = 0;
    virtual Explore& launch() = 0;  // the one that is pictured

    // Its calls, and the picture of one launch. Returns the line of a call that was clicked, or 0.
    virtual uint32_t draw(const ImRect& box) = 0;
    virtual void draw_output() = 0;
};

std::unique_ptr<RunView> make_run_view(Backend& backend);  // null in a build without whole programs

}  // namespace wb::ui
