// The open workbook: what the learner has chosen, what came of it, and the actions that change it. No ImGui.
#pragma once

#include <set>

#include "tasks/job_queue.hpp"
#include "workbook/code_change.hpp"
#include "workbook/code_watch.hpp"
#include "workbook/examples.hpp"
#include "workbook/history.hpp"
#include "workbook/launch_guesser.hpp"
#include "workbook/replay_cache.hpp"

namespace wb::workbook {

// The three rows of dimensions.
enum class DimensionRow : uint8_t { Grid, Block, Buffer };

struct DimensionField {
    DimensionRow row = DimensionRow::Grid;
    int axis = 0;
    bool operator==(const DimensionField&) const = default;
};

class Workbook {
public:
    // Starts with the first example. `wake` is as for Pipeline.
    explicit Workbook(const std::function<void()>& wake = [] {});

    const launch::LaunchConfig& config() const { return history_.current().config; }
    const Example* example() const { return history_.current().example; }  // null for the learner's own file
    const Slide* suggestion() const;  // the example's launch that the configuration is, if it is one
    const launch::LaunchOrigin& origin() const { return history_.current().origin; }
    bool guessing() const { return history_.current().needs_launch; }  // the configuration is only a placeholder
    std::string title() const;
    uint32_t size(DimensionField field) const;
    const std::filesystem::path& file() const { return history_.current().file; }  // empty if the code has none
    const std::string& on_disk() const { return on_disk_.at(file()); }             // as that was last read or written
    bool modified() const;  // the code is not kept anywhere as it stands
    bool settled() const { return pipeline.settled() && !guesser.busy() && !replays.busy() && !saving(); }
    bool saving() const { return saves_.busy(); }
    bool can_undo() const { return history_.can_undo(); }
    bool can_redo() const { return history_.can_redo(); }

    void follow(const Example& example, const Slide& suggestion);
    void open(const std::filesystem::path& from);  // throws InputError, and then changes nothing
    void open(const compile::Source& source);      // that has no file
    // The code as an earlier window left it, with its launch. `from` is its file, which must hold `on_disk`, if any.
    void resume(const launch::GuessedLaunch& launch, const std::filesystem::path& from, const std::string& on_disk);
    void set_config(
        const launch::LaunchConfig& config);  // whose code is kept elsewhere, as in a lesson or a workbook file
    void reset_to(const launch::LaunchConfig& config);  // the same, with nothing to undo and no earlier results
    // These write in the background, and a later `update` calls `on_done`.
    void save_as(const std::filesystem::path& to, const tasks::OnDone& on_done);
    void save_copy(const std::filesystem::path& to, std::string code, tasks::OnDone on_done);
    void write_file(const std::filesystem::path& to, std::string text, tasks::OnDone on_done);
    void edit(const std::string& code, Gesture gesture = kNoGesture);
    void paste(const std::string& code, Gesture gesture = kNoGesture);  // another kernel then gets a launch of its own
    // Another program has changed the file, and so has the learner. Undo brings back what `take_file` replaces.
    bool has_conflict() const { return watch_ && watch_->conflict; }
    void resolve_conflict(bool take_file);

    // Takes in results, and the file if only another program has changed it.
    void update(std::chrono::milliseconds max_wait = {});
    // A launch may have 0 along an axis, since that is a mistake worth trying; a buffer may not.
    void resize(DimensionField field, int64_t size, Gesture gesture = kNoGesture);
    void change(const std::function<void(launch::LaunchConfig&)>& edit, Gesture gesture = kNoGesture);
    void choose_kernel(const std::string& name);
    void guess_again();  // and forgets what the learner chose
    void take(const launch::Doubt& doubt);
    void undo();
    void redo();
    void retry_replays();  // after one has failed

    Pipeline pipeline;
    ReplayCache replays;
    LaunchGuesser guesser;
    // The launch that the learner last chose for a file with this code. It may be empty.
    std::function<std::optional<launch::GuessedLaunch>(const std::filesystem::path&, const compile::Source&)> recall;

private:
    struct State {
        const Example* example = nullptr;
        launch::LaunchConfig config;
        std::filesystem::path file;
        const Slide* followed = nullptr;  // two suggestions may differ only in their view
        launch::LaunchOrigin origin = given_origin(config);
        bool needs_launch = false;

        std::string& text() { return config.source.text; }
        bool operator==(const State&) const = default;
    };
    void set(State state, Gesture gesture = kNoGesture);

    void set_code(const std::string& code, Gesture gesture, bool pasted);
    void set_with_guess(launch::LaunchConfig config, const std::filesystem::path& from);
    void sync_with_history();

    History<State> history_;
    std::function<void()> wake_;
    std::optional<CodeWatch> watch_;
    std::set<std::string> taken_;
    bool guesses_ = true;                                   // a lesson and a program make their own launches
    std::map<std::filesystem::path, std::string> on_disk_;  // as last read or written
    tasks::JobQueue saves_;
};

}  // namespace wb::workbook
