#include "course/program_check.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "program/findings.hpp"
#include "program/run.hpp"
#include "text/text.hpp"

namespace wb::course {
namespace {

using program::RunRecord;
using Result = Verdict::Result;
using Built = std::shared_ptr<const program::Executable>;

constexpr int kMaxSeconds = 20;

RunRecord run_case(const compile::Source& code, const Case& given, Built& built, const std::stop_token& cancel) {
    program::ProgramRun run;
    std::stop_source stop;
    const std::stop_callback relay(cancel, [&] { stop.request_stop(); });
    const auto watch = [&] {
        if (run.record.seconds > kMaxSeconds) stop.request_stop();
    };
    run.perform({.sources = {{code.name, code.text}},
                 .arguments = given.command_line,
                 .build_seconds = limits::kCompileSeconds},
                {.changed = watch, .built = built}, stop.get_token());
    built = run.record.phase == RunRecord::Phase::Ended ? run.record.executable : nullptr;
    return std::move(run.record);
}

// On one line, and short enough for a row of a table.
std::string excerpt(std::string_view output) {
    constexpr size_t kMaxBytes = 160;
    return fmt::format("{}", fmt::join(lines_of(trimmed(output).substr(0, kMaxBytes)), " / "));
}

Verdict grade_result(const RunRecord& got, const RunRecord& wanted, const Budget& budget) {
    if (got.phase == RunRecord::Phase::Refused) return {Result::Undecided, got.refusal, got.refused_at.line};
    if (got.phase == RunRecord::Phase::Cancelled)
        return {Result::Finding, tr("The program was stopped after {} seconds.", kMaxSeconds)};
    for (const program::BuildLog& build_log : got.executable->build_logs)
        if (build_log.failed || !build_log.explanation.empty()) return compile_failure(build_log.explanation);
    // A lesson on errors has launches that are meant to fail.
    const std::vector<program::Finding> expected = findings_of(wanted);
    for (const program::Finding& finding : findings_of(got))
        if (std::ranges::count(expected, finding.title, &program::Finding::title) == 0)
            return {Result::Finding, finding.title + ". " + finding.message, finding.where.line};
    if (trimmed(got.output) != trimmed(wanted.output))
        return {Result::WrongResult,
                tr("It prints “{}”, but should print “{}”.", excerpt(got.output), excerpt(wanted.output))};
    if (got.status != wanted.status)
        return {Result::WrongResult, tr("It ends with status {}, but should end with {}.", got.status, wanted.status)};
    if (const auto limit = budget.find(Cost::DeviceBytes); limit != budget.end())
        if (const auto message =
                over_budget_message(limit->first, limit->second, got.allocated_bytes, wanted.allocated_bytes))
            return {Result::OverBudget, *message};
    return {};
}

}  // namespace

Verdict check_program(const Lesson& lesson, const compile::Source& answer, Built& solution,
                      const std::stop_token& cancel) {
    if (solution && solution->request.sources.front().text != lesson.solution.text) solution.reset();
    Built own;
    for (size_t i = 0; i < lesson.cases.size(); ++i) {
        const Case& given = lesson.cases[i];
        const RunRecord wanted = run_case(lesson.solution, given, solution, cancel);
        if (!solution) return {Result::Undecided, tr("The lesson's solution does not run. {}", wanted.refusal)};
        if (answer.text == lesson.solution.text) own = solution;
        Verdict verdict = grade_result(run_case(answer, given, own, cancel), wanted, lesson.budget);
        if (cancel.stop_requested()) return {Result::Undecided};
        if (verdict.passed()) continue;
        verdict.cases_passed = i;
        if (verdict.result != Result::CompileError && !given.command_line.empty())
            verdict.message = tr("With `{}` on the command line: {}",
                                 fmt::format("{}", fmt::join(given.command_line, " ")), verdict.message);
        return verdict;
    }
    return {.cases_passed = lesson.cases.size()};
}

}  // namespace wb::course
