#include "replay/index_derivation.hpp"

#include <fmt/ranges.h>

#include <deque>
#include <set>

#include "replay/replay_observer.hpp"
#include "replay/thread_terms.hpp"
#include "text/text.hpp"

namespace wb::replay {
namespace {

// Level by level, so that each variable is unfolded as near the top as it can be.
NamedExpression unfolded(const Term& index, uint32_t line) {
    constexpr size_t kMaxVariables = 24;
    NamedExpression top{"", line, index.value, index.names, index.numbers};
    std::set<std::pair<std::string, int64_t>> shown;
    std::deque<std::pair<NamedExpression*, const Term*>> pending = {{&top, &index}};
    for (; !pending.empty(); pending.pop_front()) {
        const auto [expression, term] = pending.front();
        expression->parts.reserve(term->variables.size());
        for (const auto& each : term->variables) {
            const Term& given = *each->term;
            if (shown.size() == kMaxVariables || !shown.emplace(each->name, given.value).second) continue;
            expression->parts.push_back({each->name, each->line, given.value, given.names, given.numbers});
            pending.emplace_back(&expression->parts.back(), &given);
        }
    }
    return top;
}

class IndexTracer : public ReplayObserver {
public:
    IndexTracer(const ReplayInput& watched, const MemoryRef& memory, ThreadNumber thread, std::optional<int64_t> cell,
                size_t most)
        : ReplayObserver(watched),
          memory_(memory),
          thread_(thread),
          lane_(shape.place(thread).lane),
          cell_(cell),
          most_(most),
          variables_(watched) {}

    std::vector<IndexDerivation> found;

private:
    struct Pending {
        LaneAccess touch;
        std::string name;
        uint32_t cell_bytes = 0;
    };

    void begin() override {
        found.clear();
        in_built_ins_.clear();
        in_own_names_.clear();
    }

    bool is_mine(const cpu::Warp& warp) const {
        return warp.thread(lane_) == thread_ && (warp.active >> lane_ & 1) != 0;
    }

    void jumping(const cpu::Warp& warp, const cpu::Op& op) override { about_to(warp, op); }

    void about_to(const cpu::Warp& warp, const cpu::Op& op) override {
        if (!is_mine(warp)) return;
        if (op.control == cpu::Control::Exit || (op.control == cpu::Control::Return && warp.frame->depth == 0)) stop();
        in_built_ins_.about_to(warp, op, origin_of(op));
        in_own_names_.about_to(warp, op, origin_of(op));
    }

    void lane_accessed(const cpu::Warp& /*warp*/, const cpu::Op& op, const LaneAccess& touch) override {
        if (touch.thread != thread_) return;
        const auto buffer = std::ranges::find(buffers_, touch.name, &BufferSpec::name);
        pending_ = {touch, std::string(touch.name),
                    size_of(buffer != buffers_.end() && touch.space == Space::Global ? buffer->type
                                                                                     : element_of(op, touch.name))};
    }

    // Notes the access if it is one that was asked about, and returns the name of what it read.
    std::string finish_access(const cpu::Warp& warp, const cpu::Op& op, const ptx::Operand& at) {
        Pending access = *std::exchange(pending_, std::nullopt);
        access.touch.name = access.name;
        const int shift = std::countr_zero(access.cell_bytes);
        const int64_t first = access.touch.offset >> shift,
                      last = (access.touch.offset + access.touch.size - 1) >> shift;
        const int64_t cell = cell_.value_or(first);
        if (access.touch.is_of(memory_, shape) && cell >= first && cell <= last) {
            const int64_t further = static_cast<int64_t>(at.bits) + (cell - first) * access.cell_bytes;
            const auto index_in = [&](const ThreadTerms& terms) {
                // A texture unit works out its own addresses.
                if (origin_of(op).instruction->opcode == "tex") return number(cell);
                const TermPointer index =
                    index_of(apply("+", terms.term_of(warp, at), number(further), 0), access.cell_bytes, cell);
                return index ? index : number(cell);
            };
            const TermPointer index = index_in(in_built_ins_);
            found.push_back({warp.line_at(op), cell, index->names, index->numbers,
                             unfolded(*index_in(in_own_names_), warp.line_at(op))});
            if (found.size() == most_) stop();
        }
        if (access.name.empty()) return "";
        const auto declared = variables_.arrays.find(access.name);
        const bool has_rows = declared != variables_.arrays.end() && declared->second.dimensions.size() > 1 &&
                              std::ranges::count(buffers_, access.name, &BufferSpec::name) == 0;
        const std::string name =
            access.name + (has_rows ? declared->second.subscripts(access.touch.offset) : fmt::format("[{}]", first));
        return access.touch.access == Access::Atomic ? "atomic(" + name + ")" : name;
    }

    void executed(const cpu::Warp& warp, const cpu::Op& op) override {
        const cpu::Origin& origin = origin_of(op);
        if (!is_mine(warp) || origin.instruction == nullptr || origin.instruction->operands.empty()) return;
        const std::vector<ptx::Operand>& operands = origin.instruction->operands;
        const auto at = std::ranges::find(operands, ptx::Operand::Form::Address, &ptx::Operand::form);
        const std::optional<std::string> cell =
            pending_ && at != operands.end() ? std::optional(finish_access(warp, op, *at)) : std::nullopt;
        in_built_ins_.executed(warp, origin, cell);
        in_own_names_.executed(warp, origin, cell);
    }

    const MemoryRef& memory_;
    const std::vector<BufferSpec> buffers_ = input.launch.buffers();
    ThreadNumber thread_;
    unsigned lane_;
    std::optional<int64_t> cell_;
    size_t most_;
    const VariableMap variables_;
    ThreadTerms in_built_ins_{input, lane_, nullptr}, in_own_names_{input, lane_, &variables_};
    std::optional<Pending> pending_;  // until its instruction's last operation
};

std::vector<std::string> without_repeats(std::vector<std::string> stages) {
    std::erase(stages, "");
    stages.erase(std::ranges::unique(stages).begin(), stages.end());
    return stages;
}

}  // namespace

std::vector<std::string> NamedExpression::stages() const {
    return without_repeats({variable, names, numbers, std::to_string(value)});
}

std::string NamedExpression::text() const { return fmt::format("{}", fmt::join(stages(), " = ")); }

std::vector<std::string> IndexDerivation::stages() const {
    return without_repeats({names, numbers, std::to_string(cell)});
}

std::string IndexDerivation::text() const { return fmt::format("{}", fmt::join(stages(), " = ")); }

std::vector<IndexDerivation> derive_indices(const ReplayInput& input, const MemoryRef& memory, ThreadNumber thread,
                                            std::optional<int64_t> cell, size_t most, const std::stop_token& cancel) {
    IndexTracer tracer(input, memory, thread, cell, most);
    tracer.run(cancel);
    return std::move(tracer.found);
}

}  // namespace wb::replay
