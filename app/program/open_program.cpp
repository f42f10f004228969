#include "program/open_program.hpp"

#include <utility>

namespace wb::program {

OpenProgram::OpenProgram(std::function<void()> wake) : wake_(std::move(wake)) { open(first_program()); }

void OpenProgram::open(SourceFile source) {
    open_draft(std::move(source));
    if (path_.has_parent_path()) watch_.emplace(path_, wake_);
}

void OpenProgram::open_draft(SourceFile source) {
    stop();
    run_.reset();
    path_ = std::move(source.path);
    history = workbook::History(saved_ = std::move(source.text));
    options = {};
    watch_.reset();
    is_built_ = false;
}

void OpenProgram::open_built(const std::filesystem::path& program, SourceFile source) {
    open_draft({program, std::move(source.text)});
    is_built_ = true;
}

// The code may be edited, or another program opened, before the write ends.
void OpenProgram::save_as(const std::filesystem::path& to, const tasks::OnDone& on_done) {
    saves_.submit(
        [to, text = code(), origin = path_.has_parent_path() ? path_ : ""] { platform::write_code(to, text, origin); },
        [this, to, on_done, text = code(), from = path_](const std::string& error) {
            if (error.empty() && path_ == from) {
                saved_ = text;
                watch_.emplace(path_ = std::filesystem::absolute(to), wake_);
            }
            on_done(error);
        });
}

void OpenProgram::update() {
    saves_.update();
    // A save that has not reported yet would pass for another program's change.
    if (const auto text = watch_ && !saving() ? watch_->update(saved_, code()) : std::nullopt) history.set(*text);
}

void OpenProgram::resolve_conflict(bool take_file) {
    if (watch_ && std::exchange(watch_->conflict, false) && take_file) discard_changes();
}

void OpenProgram::start(uint32_t save_launch) {
    BuildRequest request{.checks = options.checks};
    if (is_built_) {
        history =
            workbook::History(saved_ = main_source_of(request.program = path_).text);  // it may have been built again
    } else {
        request.sources = {{path_, code()}};
    }
    const std::string& input = options.input;
    if (!is_built_) add_words(request, words_of(options.build), path_.parent_path());
    if (!options.arguments.empty()) request.arguments = words_of(options.arguments);
    const ProgramRunOptions run_options{.input = input.empty() || input.ends_with('\n') ? input : input + "\n",
                                        .folder = path_.parent_path(),
                                        .save_bytes = kSavedLaunchBytes,
                                        .save_launch = save_launch,
                                        .changed = wake_,
                                        .remover = remover_};
    std::exchange(stop_, {}).request_stop();
    run_ = std::make_shared<ProgramRun>();
    worded_ = {};
    runs_.post(
        [run = run_, request, run_options, cancel = stop_.get_token()] { run->perform(request, run_options, cancel); });
}

bool OpenProgram::busy() const {
    if (!run_) return false;
    const std::scoped_lock lock(run_->mutex);
    return !run_->record.over();
}

const std::vector<Finding>& OpenProgram::findings() {
    const std::pair now(run_->record.revision, &current_language());
    if (std::exchange(worded_, now) == now) return findings_;
    findings_ = findings_of(run_->record);
    all_clear_ = program::all_clear(run_->record, findings_);
    return findings_;
}

}  // namespace wb::program
