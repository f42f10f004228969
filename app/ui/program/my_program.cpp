#include "ui/program/my_program.hpp"

#include <algorithm>
#include <utility>

#include "compile/compiler.hpp"
#include "program/capture.hpp"
#include "program/run_text.hpp"
#include "storage/drafts.hpp"
#include "text/main_function.hpp"
#include "text/text.hpp"
#include "ui/dialogs/conflict_dialog.hpp"
#include "ui/kit/keys.hpp"
#include "ui/kit/layout.hpp"
#include "ui/program/call_timeline.hpp"

namespace wb::ui {
namespace {

bool is_saved(const program::Step& step) { return step.call.launch && step.call.launch->saved; }

}  // namespace

std::unique_ptr<ProgramTab> make_program_tab(Backend& backend, storage::UserData& user_data) {
    return std::make_unique<MyProgram>(backend, user_data);
}

MyProgram::MyProgram(Backend& backend, storage::UserData& user_data)
    : state{program::OpenProgram([&backend] { backend.wake(); })},
      backend_(backend),
      draft_(user_data.program_draft),
      settings_(user_data.programs),
      loading_([&backend] { backend.wake(); }),
      installer_([&backend] { backend.wake(); }) {
    state.drafts = [this] { return draft_.others(); };
    load_options();
}

bool MyProgram::open_if_program(const std::filesystem::path& file) {
    // Without nvcc it could not be built, but Explore can show its kernels.
    const bool is_program =
        program::is_built_program(file) || (compile::has_nvcc() && extension_of(file.string()) == ".cu" &&
                                            has_main(platform::read_text(file, limits::kSourceBytes)));
    if (is_program) open(file);
    return is_program;
}

void MyProgram::open(const std::filesystem::path& file) {
    if (program::is_built_program(file))
        return replace_program(
            [this, program = std::filesystem::absolute(file).lexically_normal(),
             source = program::main_source_of(file)] { state.open_program.open_built(program, source); });
    const program::SourceFile source{std::filesystem::absolute(file), platform::read_text(file, limits::kSourceBytes)};
    replace_program([this, source] { state.open_program.open(source); });
}

void MyProgram::replace_program(const std::function<void()>& open_other) {
    after_asking_ = [this, open_other] {
        open_other();
        load_options();
        state.other_file.clear();
        state.editor.reveal(1);
        showing_ = false;
    };
    asking_ = state.open_program.modified();
    if (!asking_) std::exchange(after_asking_, {})();
}

void MyProgram::load_options() {
    const std::string path = state.open_program.path();
    const auto& known = settings_.current().options;
    stored_options_ = {path,
                       state.open_program.options = known.contains(path) ? known.at(path) : storage::ProgramOptions()};
}

std::string MyProgram::unsaved_file() const {
    return state.open_program.modified() ? state.open_program.path().filename() : "";
}

// A program loses its changes only by being saved, or after the learner was asked.
void MyProgram::autosave() {
    const program::OpenProgram& open_program = state.open_program;
    if (!open_program.modified()) {
        if (std::exchange(drafted_, {}) == open_program.code()) draft_.drop();
        draft_.close();
    } else if (drafted_ != open_program.code()) {
        drafted_ = open_program.code();
        draft_.keep(open_program.path(), storage::ProgramDraft{open_program.path(), open_program.code()}.text());
    }
    const std::pair now(open_program.path().string(), open_program.options);
    const storage::ProgramOptions usual;
    if (const auto before = std::exchange(stored_options_, now);
        before == now || (before.second == usual && now.second == usual))
        return;
    settings_.change([now, usual](storage::ProgramSettings& settings) {
        settings.options[now.first] = now.second;
        if (now.second == usual) settings.options.erase(now.first);
    });
}

void MyProgram::end_frame() {
    if (program::OpenProgram& open_program = state.open_program; open_program.has_conflict())
        if (const std::optional<bool> take_file = draw_conflict_dialog(open_program.path()))
            open_program.resolve_conflict(*take_file);
    draw_dialog();
    autosave();
}

void MyProgram::draw_dialog() {
    if (!begin_dialog(tr("Save your program first?"), asking_, em(26))) return;
    verbatim(tr("{} has changes that are not saved.", state.open_program.path().filename().string()), kBody);
    const bool saves = pill(tr("Save"), true), discards = next_pill(tr("Discard the changes"));
    if (saves || discards) {
        asking_ = false;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    if (saves) SourcePane::save(state, files_, false, std::exchange(after_asking_, {}));
    if (!discards) return;
    state.open_program.discard_changes();
    std::exchange(after_asking_, {})();
}

bool MyProgram::settled() const {
    return !state.open_program.busy() && !saving() && !state.start && state.step_to_open == 0 && awaited_launch_ == 0 &&
           !loading_.busy() && (!launch_ || launch_->book.settled());
}

void MyProgram::open_step(const program::RunRecord& record) {
    if (awaited_launch_ != 0) {
        const auto step = std::ranges::find_if(record.steps, [&](const program::Step& s) {
            return is_saved(s) && s.call.launch->number == awaited_launch_;
        });
        if (step != record.steps.end()) state.step_to_open = step->number;
        if (step != record.steps.end() || record.over()) awaited_launch_ = 0;
    }
    const uint64_t number = std::exchange(state.step_to_open, 0);
    const auto step = std::ranges::lower_bound(record.steps, number, {}, &program::Step::number);
    if (step == record.steps.end() || step->number != number || !step->call.launch) return;
    const journal::LaunchRecord& launched = *step->call.launch;
    state.selected = number;
    if (!launched.saved) {
        if (!launched.too_large_to_open) state.start = launched.number;
        return;
    }
    const program::Location where = record.location_of(step->site);
    const std::string title = where.line != 0 ? tr("Launch {}, from line {}", format_count(launched.number), where.line)
                                              : tr("Launch {}", format_count(launched.number));
    loading_.submit([executable = record.executable, launched, title](const std::stop_token&) {
        return Loaded{program::config_of(executable, launched), title};
    });
}

ProgramTab::Messages MyProgram::update() {
    try {
        if (!state.draft_to_open.empty())
            replace_program([this, draft = storage::ProgramDraft::read(std::exchange(state.draft_to_open, {}))] {
                state.open_program.open_draft({draft.path, draft.code});
            });
    } catch (const InputError& error) {
        state.error_message = error.what();
    }
    state.open_program.update();
    if (const program::ProgramRun* run = state.open_program.run()) {
        const std::scoped_lock lock(run->mutex);
        open_step(run->record);
    } else {
        showing_ = false;
        awaited_launch_ = 0;
        loading_.cancel();
    }
    if (const std::optional<uint32_t> keep = std::exchange(state.start, std::nullopt)) {
        try {
            state.open_program.start(*keep);
            loading_.cancel();
            awaited_launch_ = *keep;
            showing_ = false;
            state.selected = 0;
            state.other_file.clear();
        } catch (const InputError& error) {
            state.error_message = error.what();
        }
    }
    if (const auto loaded = loading_.take()) {
        state.error_message = loaded->error;
        showing_ = loaded->value.has_value();
        if (showing_ && !launch_) launch_ = std::make_unique<LaunchView>(backend_);
        if (showing_) launch_->show(loaded->value->config, loaded->value->title);
    }
    if (launch_) launch_->book.update();
    return {std::exchange(state.page_to_open, {}), std::exchange(state.error_message, {})};
}

void MyProgram::handle_keys() {
    state.wants_to_open |= pressed(ImGuiMod_Ctrl | ImGuiKey_O);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_S) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_S))
        SourcePane::save(state, files_, ImGui::GetIO().KeyShift);
    if (pressed_ctrl_enter()) state.start = 0;
    if (ImGui::GetIO().WantTextInput || showing_) return;
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Z)) state.open_program.history.undo();
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Y)) state.open_program.history.redo();
}

void MyProgram::draw_overview(const ImRect& box, const program::RunRecord* record) {
    const ThreePanes panes(box, {left_ems_, right_ems_}, {18, 14}, 24);
    {
        const Pane pane("program source", panes.left, theme().panel);
        source_.draw(state, record, files_);
    }
    if (compile::has_nvcc() || state.open_program.is_built())
        draw_call_timeline(state, record, panes.middle);
    else
        installer_.draw(panes.middle);
    pipeline_.draw(state, record, panes.right);
    panes.draw_dividers(left_ems_, right_ems_);
}

void MyProgram::draw_launch(const ImRect& box, const program::RunRecord& record) {
    const auto& steps = record.steps;
    const auto here = std::ranges::lower_bound(steps, state.selected, {}, &program::Step::number);
    const auto earlier = std::find_if(std::reverse_iterator(here), steps.rend(), is_saved);
    const auto later = std::find_if(here == steps.end() ? here : here + 1, steps.end(), is_saved);
    const LaunchView::Navigation request = launch_->draw(box, earlier != steps.rend(), later != steps.end());
    if (request.move != 0) state.step_to_open = request.move < 0 ? earlier->number : later->number;
    showing_ = !request.back;
    state.reveal_selected = request.back;
}

void MyProgram::draw(const ImRect& box) {
    const Item item(SIZE_MAX);  // so that its panes do not share their scrolling with Explore's
    const program::ProgramRun* run = state.open_program.run();
    if (run == nullptr) {
        draw_overview(box, nullptr);
    } else if (const std::scoped_lock lock(run->mutex); showing_) {
        draw_launch(box, run->record);
    } else {
        draw_overview(box, &run->record);
    }
    if (state.start || state.step_to_open != 0) backend_.wake();
    if (std::exchange(state.wants_to_open, false))
        files_.ask_to_open({tr("Open a program"),
                            {".cu", ".out", ".exe", ""},
                            [this](const std::filesystem::path& file) { open(file); }});
}

}  // namespace wb::ui
