#include "replay/variables.hpp"

#include "replay/replay_observer.hpp"
#include "replay/thread_watch.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

class VariableRecorder : public ReplayObserver {
public:
    // With no `visit`, the threads stop at `position`.
    VariableRecorder(const ReplayInput& watched, std::span<const ThreadNumber> threads, std::optional<LineVisit> visit,
                     size_t position)
        : ReplayObserver(watched), map_(watched), threads_(threads), visit_(visit), position_(position) {}

    std::vector<ThreadVariables> take(const std::stop_token& cancel) {
        begin();
        if (waiting_ != 0 && has_variables(input)) run(cancel);
        std::vector<ThreadVariables> all;
        for (const ThreadNumber thread : threads_) {
            const auto found = watched_.find(thread);
            ThreadVariables& each =
                all.emplace_back(found != watched_.end() ? found->second.result : ThreadVariables{thread});
            if (found == watched_.end()) continue;
            each.calculation = found->second.watch.calculation();
            if (visit_ && !each.stopped) each.visits = found->second.watch.visits(visit_->line);
        }
        return all;
    }

private:
    enum class Stage : uint8_t { Searching, InPrologue, Calculating, Done };
    struct Watched {
        ThreadWatch watch;
        ThreadVariables result;
        Stage stage = Stage::Searching;
    };

    void begin() override {
        watched_.clear();
        written_shared_.clear();
        for (const ThreadNumber thread : threads_)
            if (thread < shape.threads())
                watched_.try_emplace(thread, Watched{{map_, shape.place(thread).lane}, {thread}});
        waiting_ = watched_.size();
        steps_ = 0;
    }

    void stepped(const Step& /*step*/) override { ++steps_; }
    void jumping(const cpu::Warp& warp, const cpu::Op& op) override { about_to(warp, op); }

    void lane_accessed(const cpu::Warp& warp, const cpu::Op& /*op*/, const LaneAccess& touch) override {
        if (touch.space != Space::Shared || touch.access == Access::Read || touch.offset >= kLargestSharedValue) return;
        if (const auto next = watched_.lower_bound(warp.block.first_thread);
            next != watched_.end() && shape.block_of(next->first) == warp.block.number)
            written_shared_[warp.block.number].emplace(touch.name);
    }

    void about_to(const cpu::Warp& warp, const cpu::Op& op) override {
        const ThreadNumber first = warp.thread(0);
        for (auto each = watched_.lower_bound(first); each != watched_.end() && each->first - first < kWarpSize; ++each)
            if (each->second.stage != Stage::Done && (warp.active >> (each->first - first) & 1) != 0)
                follow(each->second, warp, op);
    }

    void follow(Watched& thread, const cpu::Warp& warp, const cpu::Op& op) {
        ThreadVariables& result = thread.result;
        if (op.control == cpu::Control::Loop) thread.watch.go_round(warp.frame->depth);
        if (const ptx::Instruction* in = origin_of(op).instruction) {
            const uint32_t statement = thread.watch.advance(warp, *in);
            const bool jumps = op.control == cpu::Control::Jump;
            if (thread.stage == Stage::Searching &&
                (visit_ ? statement != 0 && statement == map_.statements.first_line(visit_->line) &&
                              thread.watch.visits(statement) == visit_->count && thread.watch.turn() == visit_->turn
                        : steps_ > position_ && !jumps)) {
                result.stopped = true;
                result.line = visit_ ? visit_->line : warp.line_at(op);
                result.visits = thread.watch.visits(result.line);
                result.turn = thread.watch.turn();
                result.position = jumps ? steps_ : steps_ - 1;
                thread.stage = Stage::InPrologue;
            }
            // The parameters are not in their places before its end.
            if (thread.stage == Stage::InPrologue && (!in->in_prologue || in->line == 0)) {
                thread.watch.describe(warp, written_shared_[warp.block.number], result);
                if (in->line != 0 && map_.statements.first_line(in->line) != map_.statements.first_line(result.line))
                    std::erase_if(result.variables, [](const Variable& each) { return !each.is_parameter; });
                else
                    thread.watch.begin_calculation(warp, *in);
                thread.stage = Stage::Calculating;
            }
        }
        const bool ends =
            op.control == cpu::Control::Exit || (op.control == cpu::Control::Return && warp.frame->depth == 0);
        if (ends && !visit_ && !result.stopped && origin_of(op).instruction != nullptr)
            thread.watch.describe(warp, written_shared_[warp.block.number], result);
        if (!ends && (thread.stage != Stage::Calculating || thread.watch.is_calculating())) return;
        thread.stage = Stage::Done;
        if (--waiting_ == 0) stop();
    }

    static constexpr int64_t kLargestSharedValue = 256;

    const VariableMap map_;
    std::span<const ThreadNumber> threads_;
    std::optional<LineVisit> visit_;
    size_t position_;
    std::map<ThreadNumber, Watched> watched_;
    std::map<uint32_t, std::set<std::string>> written_shared_;  // for each block
    size_t waiting_ = 0, steps_ = 0;
};

}  // namespace

const Variable* ThreadVariables::find(std::string_view name) const {
    const auto found = std::ranges::find(variables, name, &Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

bool has_variables(const ReplayInput& input) { return input.program->module->debug_info != nullptr; }

std::vector<uint32_t> lines_with_code(const ReplayInput& input) {
    const VariableMap map(input);
    std::set<uint32_t> statements;
    for (const FunctionMap& function : map.functions)
        for (const FunctionMap::Point& point : function.points)
            if (point.statement != 0) statements.insert(point.statement);
    std::vector<uint32_t> lines;
    const auto last = std::max(static_cast<uint32_t>(std::ranges::count(input.source, '\n') + 1),
                               statements.empty() ? 0 : std::min(*statements.rbegin(), uint32_t{limits::kSourceBytes}));
    for (uint32_t line = 1; line <= last; ++line)
        if (statements.contains(map.statements.first_line(line))) lines.push_back(line);
    return lines;
}

std::vector<ThreadVariables> variables_at(const ReplayInput& input, std::span<const ThreadNumber> threads,
                                          size_t position, const std::stop_token& cancel) {
    return VariableRecorder(input, threads, std::nullopt, position).take(cancel);
}

std::vector<ThreadVariables> variables_before(const ReplayInput& input, std::span<const ThreadNumber> threads,
                                              LineVisit visit, const std::stop_token& cancel) {
    return VariableRecorder(input, threads, visit, 0).take(cancel);
}

}  // namespace wb::replay
