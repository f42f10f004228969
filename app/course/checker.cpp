#include "course/checker.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "course/comparison.hpp"
#include "course/include_filter.hpp"
#include "course/program_check.hpp"
#include "course/results_file.hpp"
#include "course/solution.hpp"
#include "tasks/job_error.hpp"
#include "text/dialect.hpp"
#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::course {
namespace {

using launch::LaunchConfig;
using launch::LaunchResultPointer;
using Result = Verdict::Result;

// The lesson's kernel, or else the one kernel that the answer has.
std::string kernel_in(const launch::Build& answer, const std::string& wanted) {
    const signature::Kernel* named = find_kernel(answer.kernels, wanted);
    return named == nullptr || named == answer.kernels.data() ? "" : wanted;
}

Verdict not_compiled(const launch::Build& build) {
    return build.refusal.empty() ? compile_failure(build.explanation) : Verdict{Result::Undecided, build.refusal};
}

class AnswerCheck {
public:
    AnswerCheck(const Lesson& lesson, launch::BuildPointer built, launch::Runner& runner, uint32_t seed,
                std::stop_token cancel)
        : lesson_(lesson), built_(std::move(built)), runner_(runner), random_(seed), cancel_(std::move(cancel)) {}

    Verdict run(const Expectations& expected) {
        std::vector<Verdict> verdicts;
        for (size_t i = 0; i < lesson_.cases.size(); ++i) {
            const ExpectedKernel& wanted = expected[i].kernel;
            if (Verdict verdict = grade_signature(wanted); !verdict.passed()) return verdict;
            Verdict& verdict = verdicts.emplace_back();
            for (size_t order = 0; order < kOrders && verdict.passed(); ++order)
                verdict = run_case(lesson_.cases[i].slide, wanted, order);
            if (cancel_.stop_requested()) return {Result::Undecided};
        }
        if (Verdict verdict = verdict_of_all(verdicts); !verdict.passed()) return verdict;

        // NVRTC lets some errors through. nvcc is slow, so it is asked last.
        const launch::BuildPointer checked = launch::checked_by_nvcc(built_, cancel_);
        if (!checked->module) return not_compiled(*checked);
        return {checked->why_not_nvcc.empty() ? Result::Passed : Result::Undecided, checked->why_not_nvcc, 0,
                verdicts.size()};
    }

private:
    Verdict grade_signature(const ExpectedKernel& wanted) const {
        if (built_->kernels.empty())
            return {Result::WrongSignature, tr("The code has no kernel. A kernel is a function marked __global__.")};
        if (parameter_kinds(built_->kernel(kernel_in(*built_, wanted.name))) != wanted.parameter_kinds)
            return {Result::WrongSignature, tr("The kernel must keep its parameters: `{}`.", wanted.signature)};

        return {};
    }

    Verdict run_case(const workbook::Slide& given, const ExpectedKernel& kernel, size_t order) {
        constexpr uint32_t kSeeds = 999;
        const ExpectedLaunch& wanted = kernel.launches[order % kernel.launches.size()];
        workbook::Slide slide{.config = given.config, .view = given.view};
        LaunchConfig& config = slide.config;
        config.source = built_->request.source;
        config.kernel = kernel_in(*built_, kernel.name);
        config.shared_bytes = wanted.shared_bytes;
        config.infers_variables = false;
        config.arguments = wanted.variables;
        // By position, since the learner may have renamed them.
        const std::vector<signature::Parameter>& parameters = built_->kernel(config.kernel).parameters;
        for (size_t i = 0; i < std::min(parameters.size(), wanted.arguments.size()); ++i)
            config.arguments[parameters[i].name] = wanted.arguments[i];
        if (order != 0) config.seed = 1 + static_cast<uint32_t>(random_() % kSeeds);
        config.step_budget = kCheckStepBudget;

        const LaunchResultPointer result = runner_.launch(config, cancel_);
        Verdict verdict = grade_run(result, order == 0);
        if (verdict.passed()) verdict = grade_memory(*result, wanted, slide.view);
        for (const auto& [name, contents] : wanted.variables)
            if (verdict.result == Result::WrongResult && lines_with(config.source.text, name).empty())
                verdict.message = tr("The code must keep the variable `{}`, which the lesson fills.", name);
        if (verdict.passed() && order == 0) verdict = grade_costs(result, kernel, slide.view);
        config.step_budget = limits::kSteps;
        if (!verdict.passed() && result->ran()) slide.view.expected = expected_result(*result, wanted);
        if (!verdict.passed()) verdict.failing = std::move(slide);
        return verdict;
    }

    Verdict grade_run(const LaunchResultPointer& result, bool as_written) {
        if (result->status == launch::LaunchResult::Status::LaunchError)
            return {Result::LaunchError, result->illegal.limit};
        if (!result->ran()) return {Result::Undecided, result->refusal, result->refusal_line};
        if (cancel_.stop_requested()) return {Result::Undecided};
        const launch::DebugRunPointer debug_run =
            as_written && result->findings.empty() ? runner_.debug_run(result, cancel_) : nullptr;
        const std::vector<analysis::Finding>& findings = debug_run ? debug_run->findings : result->findings;
        if (findings.empty()) return {};
        return {Result::Finding, findings.front().title + ". " + findings.front().message, findings.front().line};
    }

    // Nothing for a buffer that the lesson ignores, or that neither the answer nor the solution writes.
    std::optional<ExpectedBuffer> expected_buffer(const launch::LaunchResult& result, const ExpectedLaunch& wanted,
                                                  size_t index) const {
        const std::string& name = wanted.buffer_names.at(index);
        if (std::ranges::count(lesson_.ignored, name) != 0) return std::nullopt;
        if (const auto written = std::ranges::find(wanted.buffers, name, &ExpectedBuffer::name);
            written != wanted.buffers.end())
            return *written;
        if (!result.traced.coverage[index].touched()) return std::nullopt;
        return as_expected(before_launch(result.traced.trace.buffers[index].spec));
    }

    // For the window, which goes on marking the wrong cells of this launch while the learner edits.
    view::ExpectedResultPointer expected_result(const launch::LaunchResult& result,
                                                const ExpectedLaunch& wanted) const {
        const auto shown = std::make_shared<view::ExpectedResult>("", result.launch);
        std::vector<ExpectedBuffer> right;
        for (size_t i = 0; i < result.traced.trace.buffers.size(); ++i) {
            const ExpectedBuffer& buffer =
                right.emplace_back(expected_buffer(result, wanted, i).value_or(ExpectedBuffer{}));
            const BufferSpec& spec = result.traced.trace.buffers[i].spec;
            shown->buffers.push_back(
                {{spec.name, spec.type, spec.extent}, buffer.bytes, {buffer.defined.begin(), buffer.defined.end()}});
        }
        shown->wrong_cells = [all = std::move(right), tolerance = lesson_.tolerance](size_t buffer,
                                                                                     const BufferTrace& got) {
            return wrong_cells(got, all[buffer], tolerance);
        };
        return shown;
    }

    // Points `view` at what went wrong.
    Verdict grade_memory(const launch::LaunchResult& result, const ExpectedLaunch& wanted,
                         view::ViewOptions& view) const {
        for (size_t i = 0; i < result.traced.trace.buffers.size(); ++i) {
            const BufferTrace& got = result.traced.trace.buffers[i];
            const std::optional<ExpectedBuffer> right = expected_buffer(result, wanted, i);
            const std::vector<int64_t> wrong =
                right ? wrong_cells(got, *right, lesson_.tolerance) : std::vector<int64_t>{};
            if (!right || wrong.empty()) continue;
            view = {.pinned = {view::Selection::Kind::Cell, wrong.front(), {got.spec.name}},
                    .layout = view::Layout::AllMemory,
                    .content = view::CellContent::Values};
            return {Result::WrongResult, wrong_cell_message(got, *right, static_cast<size_t>(wrong.front()))};
        }
        if (wanted.output.empty()) return {};
        const auto message =
            wrong_output_message(with_lines_sorted(result.traced.trace.output), wanted.output, lesson_.tolerance);
        return message ? Verdict{Result::WrongResult, *message} : Verdict{};
    }

    Verdict grade_costs(const LaunchResultPointer& result, const ExpectedKernel& wanted, view::ViewOptions& view) {
        if (wanted.is_parallel && !has_working_threads(*result, 2, cancel_))
            return {Result::OverBudget, one_thread_message()};
        for (const auto& [cost, percent] : lesson_.budget) {
            const std::optional<std::string> message =
                over_budget_message(cost, percent, cost_of(cost, runner_, result, cancel_), wanted.costs.at(cost));
            if (!message) continue;
            if (cost != Cost::CellsPerThread) view.detail = view::DetailView::Counters;
            return {Result::OverBudget, *message};
        }
        return {};
    }

    const Lesson& lesson_;
    launch::BuildPointer built_;
    launch::Runner& runner_;
    std::mt19937 random_;
    std::stop_token cancel_;
};

}  // namespace

const Expectations& Checker::expectations(const Lesson& lesson, uint32_t seed, const std::stop_token& cancel) {
    std::string key = fmt::format("{}\n{}\n{}", lesson.folder.string(),
                                  lesson.is_program && !lesson.is_handout ? 0 : seed, lesson.solution.text);
    for (const Case& each : lesson.cases) key += fmt::format("\n{}", each.command_line);
    if (key == expected_for_) return expected_;
    Expectations made = lesson.is_handout ? read_results(lesson) : run_solution(lesson, solutions_, seed, cancel);
    expected_for_ = cancel.stop_requested() ? "" : key;
    return expected_ = std::move(made);
}

Verdict Checker::check(const Lesson& lesson, const compile::Source& answer, uint32_t seed,
                       const std::stop_token& cancel) {
    const DialectScope dialect_scope(lesson.start.config.source.dialect());
    if (const std::optional<std::string> offence = find_file_access(answer.text, lesson.is_program))
        return {Result::Refused,
                tr("An answer is one file. It may include standard headers, but not use `{}`.", *offence)};
    const compile::Source own{lesson.start.config.source.name, answer.text};
    Verdict verdict;
    const std::string error = tasks::run_and_catch([&] {
        if (lesson.is_program)
            return void(verdict = check_program(lesson, own, expectations(lesson, seed, cancel), remover_, cancel));
        const launch::BuildPointer built = answers_.build_for({.source = own}, cancel);
        verdict = built->module
                      ? AnswerCheck(lesson, built, answers_, seed, cancel).run(expectations(lesson, seed, cancel))
                      : not_compiled(*built);
    });
    return error.empty() ? verdict : Verdict{Result::Undecided, error};
}

}  // namespace wb::course
