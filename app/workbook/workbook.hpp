// The open workbook: what the learner has chosen, what came of it, and the actions that change it. No ImGui.
#pragma once

#include <set>

#include "tasks/job_queue.hpp"
#include "workbook/code_watch.hpp"
#include "workbook/examples.hpp"
#include "workbook/history.hpp"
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
    std::string title() const;
    uint32_t size(DimensionField field) const;
    const std::filesystem::path& file() const { return history_.current().file; }  // empty if the code has none
    bool modified() const;  // the code is not kept anywhere as it stands
    bool settled() const { return pipeline.settled() && !replays.busy() && !saving(); }
    bool saving() const { return saves_.busy(); }
    bool can_undo() const { return history_.can_undo(); }
    bool can_redo() const { return history_.can_redo(); }

    void follow(const Example& example, const Slide& suggestion);
    void open(const std::filesystem::path& from);  // throws InputError, and then changes nothing
    void open(const compile::Source& source);      // that has no file
    void set_config(
        const launch::LaunchConfig& config);  // whose code is kept elsewhere, as in a lesson or a workbook file
    void reset_to(const launch::LaunchConfig& config);  // the same, with nothing to undo and no earlier results
    // Both write in the background, and a later `update` calls `on_done`.
    void save_as(const std::filesystem::path& to, const tasks::OnDone& on_done);
    void write_file(const std::filesystem::path& to, std::string text, tasks::OnDone on_done);
    void edit(const std::string& code, Gesture gesture = kNoGesture);
    // Another program has changed the file, and so has the learner. Undo brings back what `take_file` replaces.
    bool has_conflict() const { return watch_ && watch_->conflict; }
    void resolve_conflict(bool take_file);

    // Takes in results, and the file if only another program has changed it.
    void update(std::chrono::milliseconds max_wait = {});
    // A launch may have 0 along an axis, since that is a mistake worth trying; a buffer may not.
    void resize(DimensionField field, int64_t size, Gesture gesture = kNoGesture);
    void change(const std::function<void(launch::LaunchConfig&)>& edit, Gesture gesture = kNoGesture);
    void undo();
    void redo();
    void retry_replays();  // after one has failed

    Pipeline pipeline;
    ReplayCache replays;

private:
    struct State {
        const Example* example = nullptr;
        launch::LaunchConfig config;
        std::filesystem::path file;
        const Slide* followed = nullptr;  // two suggestions may differ only in their view

        std::string& text() { return config.source.text; }
        bool operator==(const State&) const = default;
    };
    void set(State state, Gesture gesture = kNoGesture);

    void sync_with_history();

    History<State> history_;
    std::function<void()> wake_;
    std::optional<CodeWatch> watch_;
    std::set<std::string> taken_;
    std::map<std::filesystem::path, std::string> on_disk_;  // as last read or written
    tasks::JobQueue saves_;
};

}  // namespace wb::workbook
