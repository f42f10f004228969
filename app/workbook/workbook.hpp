// The open workbook: what the learner has chosen, what came of it, and the actions that change it. No ImGui.
#pragma once

#include <set>

#include "workbook/examples.hpp"
#include "workbook/file_watch.hpp"
#include "workbook/history.hpp"
#include "workbook/study.hpp"

namespace wb::workbook {

// The three rows of dimensions.
enum class Row : uint8_t { Grid, Block, Buffer };

struct Field {
    Row row = Row::Grid;
    int axis = 0;
    bool operator==(const Field&) const = default;
};

class Workbook {
public:
    // Starts with the first example. `wake` is as for Pipeline.
    explicit Workbook(const std::function<void()>& wake = [] {});

    const Setup& setup() const { return history_.now().setup; }
    const Example* example() const { return history_.now().example; }  // null for the learner's own file
    const Slide* suggestion() const;  // the example's launch that the setup is, if it is one
    std::string title() const;
    uint32_t size(Field field) const;
    const std::filesystem::path& file() const { return history_.now().file; }  // empty if the code has none
    bool modified() const;  // the code is not kept anywhere as it stands
    bool settled() const { return results.settled() && !study.busy(); }
    bool can_undo() const { return history_.can_undo(); }
    bool can_redo() const { return history_.can_redo(); }

    void follow(const Example& example, const Slide& suggestion);
    void open(const std::filesystem::path& from);   // throws InputError, and then changes nothing
    void open(const compile::Source& source);       // that has no file
    void take(const Setup& setup);                  // whose code is kept elsewhere, as in a lesson or a workbook file
    void start_over(const Setup& setup);            // the same, with nothing to undo and no earlier results
    void save_as(const std::filesystem::path& to);  // throws InputError
    void edit(const std::string& code, Gesture gesture = kNoGesture);
    // Takes in results, and the file if another program has changed it. Undo brings back what that replaced.
    void update(std::chrono::milliseconds patience = {});
    // A launch may have 0 along an axis, since that is a mistake worth trying; a buffer may not.
    void resize(Field field, int64_t size, Gesture gesture = kNoGesture);
    void change(const std::function<void(Setup&)>& edit, Gesture gesture = kNoGesture);
    void undo();
    void redo();

    Pipeline results;
    Study study;

private:
    struct State {
        const Example* example = nullptr;
        Setup setup;
        std::filesystem::path file;
        const Slide* followed = nullptr;  // two suggestions may differ only in their view

        bool operator==(const State&) const = default;
    };
    void set(State state, Gesture gesture = kNoGesture);

    void follow_history();

    History<State> history_;
    std::function<void()> wake_;
    std::optional<FileWatch> watch_;
    std::set<std::string> taken_;
    std::map<std::filesystem::path, std::string> on_disk_;  // as last read or written
};

}  // namespace wb::workbook
