#include "ui/program/my_program.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "program/capture.hpp"
#include "program/wording.hpp"
#include "text/source.hpp"
#include "text/text.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"
#include "ui/program/lanes.hpp"

namespace wb::ui {
namespace {

bool is_kept(const program::Step& step) { return step.call.launch && step.call.launch->kept; }

}  // namespace

MyProgram::MyProgram(Shell& shell)
    : desk{program::Session([&shell] { shell.wake(); })}, shell_(shell), loading_([&shell] { shell.wake(); }) {}

bool MyProgram::is_program(const std::filesystem::path& file) {
    return file.extension() == ".cu" &&
           RE2::PartialMatch(without_comments(platform::read_text(file, limits::kSourceBytes)),
                             RE2(R"(\bint\s+main\s*\()", RE2::Latin1));
}

void MyProgram::open(const std::filesystem::path& file) {
    const program::SourceFile source{std::filesystem::absolute(file), platform::read_text(file, limits::kSourceBytes)};
    const auto take = [this, source] {
        desk.session.open(source);
        desk.other_file.clear();
        desk.editor.reveal(1);
        showing_ = false;
    };
    if (!ask_to_save(take)) take();
}

bool MyProgram::ask_to_save(std::function<void()> then) {
    after_asking_ = std::move(then);
    return asking_ = desk.session.modified();
}

void MyProgram::draw_dialog(FileDialog& files) {
    if (!begin_dialog(tr("Save your program first?"), asking_, em(26))) return;
    verbatim(tr("{} has changes that are not saved.", desk.session.path().filename().string()), kBody);
    const bool saves = pill(tr("Save"), true), discards = next_pill(tr("Discard the changes"));
    if (saves || discards) {
        asking_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (saves) SourcePane::save(desk, files, false, std::exchange(after_asking_, {}));
    if (!discards) return;
    desk.session.discard_changes();
    std::exchange(after_asking_, {})();
}

bool MyProgram::settled() const {
    return !desk.session.busy() && !desk.start && desk.step_to_open == 0 && awaited_launch_ == 0 && !loading_.busy() &&
           (!launch_ || launch_->book.settled());
}

void MyProgram::open_step(const program::Record& record) {
    if (awaited_launch_ != 0) {
        const auto step = std::ranges::find_if(record.steps, [&](const program::Step& s) {
            return is_kept(s) && s.call.launch->number == awaited_launch_;
        });
        if (step != record.steps.end()) desk.step_to_open = step->number;
        if (step != record.steps.end() || record.over()) awaited_launch_ = 0;
    }
    const uint64_t number = std::exchange(desk.step_to_open, 0);
    const auto step = std::ranges::lower_bound(record.steps, number, {}, &program::Step::number);
    if (step == record.steps.end() || step->number != number || !step->call.launch) return;
    const program::Launched& launched = *step->call.launch;
    desk.selected = number;
    if (!launched.kept) {
        if (!launched.too_large_to_check) desk.start = launched.number;
        return;
    }
    const program::Location where = record.location_of(step->site);
    const std::string title = where.line != 0 ? tr("Launch {}, from line {}", grouped(launched.number), where.line)
                                              : tr("Launch {}", grouped(launched.number));
    loading_.submit([executable = record.executable, launched, title](const std::stop_token&) -> Loaded {
        try {
            return {program::setup_of(executable, launched), title};
        } catch (const std::exception& error) {
            return {.error = error.what()};
        }
    });
}

void MyProgram::update() {
    try {
        if (!desk.draft_to_open.empty()) open(std::exchange(desk.draft_to_open, {}));
    } catch (const InputError& error) {
        desk.complaint = error.what();
    }
    desk.session.update();
    if (const program::Run* run = desk.session.run()) {
        const std::scoped_lock lock(run->mutex);
        open_step(run->record);
    } else {
        showing_ = false;
        awaited_launch_ = 0;
        loading_.submit({});
    }
    if (const std::optional<uint32_t> keep = std::exchange(desk.start, std::nullopt)) {
        try {
            desk.session.start(*keep);
            loading_.submit({});
            awaited_launch_ = *keep;
            showing_ = false;
            desk.selected = 0;
            desk.other_file.clear();
        } catch (const InputError& error) {
            desk.complaint = error.what();
        }
    }
    if (const std::optional<Loaded> loaded = loading_.take()) {
        desk.complaint = loaded->error;
        showing_ = loaded->error.empty();
        if (showing_ && !launch_) launch_ = std::make_unique<LaunchView>(shell_);
        if (showing_) launch_->show(loaded->setup, loaded->title);
    }
    if (launch_) launch_->book.update();
}

void MyProgram::take_keys(FileDialog& files) {
    desk.wants_to_open |= pressed(ImGuiMod_Ctrl | ImGuiKey_O);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_S) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S))
        SourcePane::save(desk, files, ImGui::GetIO().KeyShift);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Enter)) {
        ImGui::ClearActiveID();  // or the editor would take the key for a new line
        desk.start = 0;
    }
    if (ImGui::GetIO().WantTextInput || showing_) return;
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Z)) desk.session.history.undo();
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Y)) desk.session.history.redo();
}

void MyProgram::draw_overview(const ImRect& box, const program::Record* record, FileDialog& files) {
    const ThreePanes panes(box, {left_ems_, right_ems_}, {18, 14}, 24);
    {
        const Pane pane("program source", panes.left, theme().panel);
        source_.draw(desk, record, files);
    }
    draw_lanes(desk, record, panes.middle);
    results_.draw(desk, record, panes.right);
    panes.draw_dividers(left_ems_, right_ems_);
}

void MyProgram::draw_launch(const ImRect& box, const program::Record& record) {
    const auto& steps = record.steps;
    const auto here = std::ranges::lower_bound(steps, desk.selected, {}, &program::Step::number);
    const auto earlier = std::find_if(std::reverse_iterator(here), steps.rend(), is_kept);
    const auto later = std::find_if(here == steps.end() ? here : here + 1, steps.end(), is_kept);
    const LaunchView::Request request = launch_->draw(box, earlier != steps.rend(), later != steps.end());
    if (request.move != 0) desk.step_to_open = request.move < 0 ? earlier->number : later->number;
    showing_ = !request.back;
    desk.reveal_selected = request.back;
}

void MyProgram::draw(const ImRect& box, FileDialog& files) {
    const Item item(SIZE_MAX);  // so that its panes do not share their scrolling with Explore's
    const program::Run* run = desk.session.run();
    if (run == nullptr) {
        draw_overview(box, nullptr, files);
    } else if (const std::scoped_lock lock(run->mutex); showing_) {
        draw_launch(box, run->record);
    } else {
        draw_overview(box, &run->record, files);
    }
    if (desk.start || desk.step_to_open != 0) shell_.wake();
    if (std::exchange(desk.wants_to_open, false))
        files.ask({tr("Open a program"), {".cu"}, {}, [this](const std::filesystem::path& file) { open(file); }});
}

}  // namespace wb::ui
