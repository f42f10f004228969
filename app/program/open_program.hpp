// The program that is open in the window, and its latest run. No ImGui.
// Host code runs with the user's rights, so nothing but `start` ever runs it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/findings.hpp"
#include "program/run.hpp"
#include "storage/program_settings.hpp"
#include "tasks/job_queue.hpp"
#include "workbook/code_watch.hpp"
#include "workbook/history.hpp"

namespace wb::program {

class OpenProgram {
public:
    // Starts with the program that Warpbook comes with. `wake` is called, from any thread, when there is news.
    explicit OpenProgram(std::function<void()> wake);
    ~OpenProgram() { stop(); }
    OpenProgram(const OpenProgram&) = delete;
    OpenProgram& operator=(const OpenProgram&) = delete;

    storage::ProgramOptions options;

    const std::filesystem::path& path() const { return path_; }  // only a name, if the code never had a file
    bool has_file() const { return watch_.has_value() || is_built_; }
    const std::string& code() const { return history.current(); }
    bool modified() const { return code() != saved_; }
    workbook::History<std::string> history{{}};

    // Both forget the run. A draft finds its headers beside its path, but the file there may be newer, so it is not
    // taken for the draft's own.
    void open(SourceFile source);
    void open_draft(SourceFile source);
    // A program that `warpbook nvcc` has built is run as it is, and `source` is only shown.
    void open_built(const std::filesystem::path& program, SourceFile source);
    bool is_built() const { return is_built_; }
    // Writes in the background, and a later `update` calls `on_done`.
    void save_as(const std::filesystem::path& to, const tasks::OnDone& on_done);
    bool saving() const { return saves_.busy(); }
    void discard_changes() { history.set(saved_); }
    void update();  // takes in the file, if only another program has changed it

    // Another program has changed the file, and so has the learner.
    bool has_conflict() const { return watch_ && watch_->conflict; }
    void resolve_conflict(bool take_file);

    void start(uint32_t save_launch = 0);  // throws InputError for bad options
    void stop() { stop_.request_stop(); }
    bool busy() const;
    const ProgramRun* run() const { return run_.get(); }         // null before the first; lock it to read its record
    const std::vector<Finding>& findings();                      // with the run locked
    const std::string& all_clear() const { return all_clear_; }  // as of the last call of `findings`

private:
    std::function<void()> wake_;
    std::filesystem::path path_;
    std::string saved_;
    bool is_built_ = false;
    std::optional<workbook::CodeWatch> watch_;
    std::vector<Finding> findings_;
    std::string all_clear_;
    std::pair<uint64_t, const Language*> worded_{};
    std::shared_ptr<ProgramRun> run_;
    std::stop_source stop_;
    std::shared_ptr<tasks::Executor> remover_ = std::make_shared<tasks::Executor>();
    tasks::JobQueue saves_{wake_};
    tasks::Executor runs_;  // ProgramRun::perform puts its own errors into the record
};

}  // namespace wb::program
