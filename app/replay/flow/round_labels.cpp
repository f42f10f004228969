#include "replay/flow/round_labels.hpp"

#include <set>

#include "replay/replay_observer.hpp"
#include "replay/variables.hpp"

namespace wb::replay {
namespace {

// The position on the timeline just before the step that holds each operation.
class PositionFinder : public ReplayObserver {
public:
    PositionFinder(const ReplayInput& watched, const std::vector<RoundStart>& rounds) : ReplayObserver(watched) {
        for (const RoundStart& round : rounds) positions[round.operation] = 0;
    }

    std::map<uint64_t, size_t> positions;

private:
    void begin() override {
        steps_ = operations_ = 0;
        next_ = positions.begin();
    }
    void stepped(const Step& /*step*/) override { ++steps_; }
    void about_to(const cpu::Warp& /*warp*/, const cpu::Op& /*op*/) override {
        if (next_ == positions.end()) stop();
        if (++operations_ == next_->first) (next_++)->second = steps_ - 1;
    }

    size_t steps_ = 0;
    uint64_t operations_ = 0;
    std::map<uint64_t, size_t>::iterator next_;
};

// The whole numbers that the first thread shares with all the others that stand at its line.
std::vector<Variable> uniform_numbers(const std::vector<ThreadVariables>& threads) {
    std::vector<Variable> kept = threads.front().variables;
    std::erase_if(kept, [&](const Variable& own) {
        const auto differs = [&](const ThreadVariables& other) {
            const Variable* same = other.find(own.name);
            return other.line == threads.front().line && same != nullptr && same->bits != own.bits;
        };
        return !own.has_value || (own.kind != Variable::Kind::Signed && own.kind != Variable::Kind::Unsigned) ||
               std::ranges::any_of(threads, differs);
    });
    return kept;
}

}  // namespace

std::vector<std::string> labels_of_rounds(const ReplayInput& input, const std::vector<RoundStart>& rounds,
                                          const std::stop_token& cancel) {
    std::vector<std::string> labels(rounds.size());
    if (rounds.empty() || !has_variables(input)) return labels;
    PositionFinder finder(input, rounds);
    finder.run(cancel);
    std::vector<std::vector<Variable>> numbers;
    std::map<uint32_t, std::vector<size_t>> by_line;
    for (const RoundStart& round : rounds) {
        const std::vector<ThreadVariables> threads =
            variables_at(input, round.writers, finder.positions[round.operation], cancel);
        if (cancel.stop_requested()) return labels;
        by_line[threads.front().line].push_back(numbers.size());
        numbers.push_back(uniform_numbers(threads));
    }
    for (const auto& [line, alike] : by_line)
        for (const Variable& candidate : numbers[alike.front()]) {
            std::vector<std::string> texts;
            for (const size_t round : alike)
                if (const auto own = std::ranges::find(numbers[round], candidate.name, &Variable::name);
                    own != numbers[round].end())
                    texts.push_back(own->name + " = " + own->text);
            if (alike.size() < 2 || texts.size() != alike.size() || std::ranges::adjacent_find(texts) != texts.end())
                continue;
            for (size_t i = 0; i < alike.size(); ++i) labels[alike[i]] = texts[i];
            break;
        }
    return labels;
}

}  // namespace wb::replay
