// Checks an answer so that wrong code cannot pass. Each case of the lesson runs in several orders, each time with fresh
// data, and must give what the solution gives, with no finding and within the budget.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "course/lesson.hpp"
#include "launch/runner.hpp"

namespace wb::program {
class Executable;
}

namespace wb::course {

struct Verdict {
    // Undecided is Warpbook's limit or the lesson's fault, never the learner's.
    enum class Result : uint8_t {
        Passed,
        CompileError,
        WrongSignature,
        LaunchError,
        Finding,
        WrongResult,
        OverBudget,
        Refused,
        Undecided
    };

    Result result = Result::Passed;
    std::string message;
    uint32_t line = 0;
    size_t cases_passed = 0;
    std::optional<workbook::Slide> failing;  // the smallest case that fails, with the answer's code

    bool passed() const { return result == Result::Passed; }
    std::string_view key() const;  // as JSON and CSV give it
};

// Names the first mistake.
Verdict compile_failure(const explain::Explanation& explanation);

// For one thread at a time.
class Checker {
public:
    // The same `seed` draws the same data and orders.
    Verdict check(const Lesson& lesson, const compile::Source& answer, uint32_t seed,
                  const std::stop_token& cancel = {});

private:
    launch::Runner answers_, solutions_;
    std::shared_ptr<const program::Executable> solved_program_;
};

}  // namespace wb::course
