// The variables of one thread and of the rest of its warp at one moment, arranged for the code and for a table.
// What is shown stays until the replay of the next moment has come.
#pragma once

#include <set>

#include "workbook/replay_cache.hpp"

namespace wb::workbook {

// A pointer parameter is the start of its buffer, which says nothing, until the thread moves it.
bool is_worth_showing(const replay::Variable& variable);
// By line: the values of what it declares, and on the line to come, if asked, its calculation.
std::map<uint32_t, std::string> remarks_of(const replay::ThreadVariables& own, bool with_calculation);

class VariableWatch {
public:
    struct Value {
        std::string text;      // empty where a thread has no such variable in scope
        bool changed = false;  // since the moment that was shown before
    };
    struct Row {
        std::string name, type;     // the name of an element is whole: "sum[2]"
        bool unfolds = false;       // into more rows, which follow it if it is unfolded
        std::vector<Value> values;  // one for each thread of the warp
    };

    // `marks_changes` is for moments that the learner steps through.
    void watch(ReplayCache& replays, const launch::DebugRunPointer& run, ThreadNumber thread, size_t position,
               bool marks_changes);
    void clear();
    void toggle_unfolded(const std::string& name);
    bool is_unfolded(const std::string& name) const { return unfolded_.contains(name); }

    const replay::ThreadVariables* own() const { return warp_ ? &(*warp_)[lane_] : nullptr; }
    const std::string& error() const { return error_; }
    bool is_optimised() const { return is_optimised_; }  // and so there are no variables

    // The rest is for when there is an `own`.
    const std::vector<replay::ThreadVariables>& warp() const { return *warp_; }
    bool is_whole_warp() const;            // where the threads run for very long, it is only a few of them
    size_t lane() const { return lane_; }  // the place of `own` among them
    const Shape& shape() const { return run_->input.launch.shape; }
    const std::string& source() const { return run_->of->build->request.source.text; }
    // The variables in which the threads differ, or have differed, so that a row does not come and go; and the others.
    const std::vector<Row>& rows() const { return rows_; }
    const std::vector<Row>& common() const { return common_; }
    std::map<uint32_t, std::string> remarks(bool with_calculation) const {
        return remarks_of(*own(), with_calculation);
    }
    // What `name` is where it stands on `line`. Empty if it is not a variable in scope.
    std::string describe(std::string_view name, uint32_t line) const;

private:
    using Warp = std::shared_ptr<const std::vector<replay::ThreadVariables>>;
    using Variables = std::vector<const replay::Variable*>;  // the same one of each thread, or null

    void arrange();
    void add_rows(const std::string& name, const Variables& now, const Variables& before);
    Row row_of(const std::string& name, const Variables& now, const Variables& before) const;

    launch::DebugRunPointer run_;
    Warp warp_, before_;
    size_t lane_ = 0;
    std::string error_;
    bool is_optimised_ = false;
    std::set<std::string> unfolded_, have_differed_;
    std::vector<Row> rows_, common_;
};

}  // namespace wb::workbook
