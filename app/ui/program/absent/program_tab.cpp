// The My program tab of a build without whole programs.
#include "ui/frame/program_tab.hpp"

#include "program/absent/absent.hpp"
#include "ui/kit/layout.hpp"
#include "ui/lessons/run_view.hpp"

namespace wb::ui {
namespace {

class AbsentProgramTab final : public ProgramTab {
public:
    void draw(const ImRect& box) override {
        const Pane pane("no programs", box, theme().background, Pane::Scroll::Yes, ems(1.6, 1.2));
        prose(headline(), kTitle);
        prose(tr("To see the kernels of your program, drop its file on this window, or paste its code in Explore."),
              kBody, theme().muted);
    }

    std::string headline() const override { return program::why_absent(); }
};

}  // namespace

std::unique_ptr<RunView> make_run_view(Backend& /*backend*/) { return nullptr; }

std::unique_ptr<ProgramTab> make_program_tab(Backend& /*backend*/, storage::UserData& /*user_data*/) {
    return std::make_unique<AbsentProgramTab>();
}

}  // namespace wb::ui
