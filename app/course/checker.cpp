#include "course/checker.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <random>

#include "analysis/formatting.hpp"
#include "course/include_filter.hpp"
#include "course/program_check.hpp"
#include "text/dialect.hpp"

namespace wb::course {
namespace {

using launch::LaunchConfig;
using launch::LaunchResult;
using launch::LaunchResultPointer;
using Result = Verdict::Result;

constexpr int kOrders = 3;
// Far more than any lesson needs, and little enough that an endless loop costs a moment.
constexpr uint64_t kStepBudget = limits::kSteps / 100;

// The lesson's kernel, or else the one kernel that the answer has.
std::string kernel_in(const launch::Build& answer, const signature::Kernel& wanted) {
    const signature::Kernel* named = find_kernel(answer.kernels, wanted.name);
    return named == nullptr || named == answer.kernels.data() ? "" : wanted.name;
}

bool same_signature(const signature::Kernel& one, const signature::Kernel& other) {
    return std::ranges::equal(one.parameters, other.parameters,
                              [](const signature::Parameter& a, const signature::Parameter& b) {
                                  return a.form == b.form && a.bytes == b.bytes && a.scalar == b.scalar;
                              });
}

std::string signature_of(const signature::Kernel& kernel) {
    std::string text;
    for (const signature::Parameter& p : kernel.parameters) text += (text.empty() ? "" : ", ") + p.type + " " + p.name;
    return kernel.name + "(" + text + ")";
}

bool same_value(const BufferTrace& got, const BufferTrace& wanted, size_t cell) {
    // Sums of floats depend on their order.
    constexpr double kTolerance = 1e-4;
    return got.visit_value(cell, [&]<class T>(T value) {
        const T right = read_as<T>(&wanted.bytes[cell * sizeof(T)]);
        if constexpr (std::is_floating_point_v<T>)
            return value == right || (std::isnan(value) && std::isnan(right)) ||
                   (std::isfinite(right) &&
                    std::abs(value - right) <= kTolerance * std::max<double>(1, std::abs(right)));
        else
            return value == right;
    });
}

class AnswerCheck {
public:
    AnswerCheck(const Lesson& lesson, compile::Source answer, launch::Runner& answers, launch::Runner& solutions,
                uint32_t seed, std::stop_token cancel)
        : lesson_(lesson),
          answer_(std::move(answer)),
          answers_(answers),
          solutions_(solutions),
          random_(seed),
          cancel_(std::move(cancel)) {}

    Verdict run() {
        const launch::BuildPointer built = answers_.build_for({.source = answer_}, cancel_);
        if (!built->module) return not_compiled(*built);
        for (size_t i = 0; i < lesson_.cases.size(); ++i) {
            workbook::Slide given = lesson_.cases[i].slide;
            given.config.source = lesson_.solution;
            given.config.step_budget = kStepBudget;
            const LaunchResultPointer inferred = solutions_.launch(given.config, cancel_);
            for (int order = 0; order < kOrders; ++order) {
                Verdict verdict = run_case(*built, given, inferred, order);
                if (cancel_.stop_requested()) return {Result::Undecided};
                verdict.cases_passed = i;
                if (!verdict.passed()) return verdict;
            }
        }
        // NVRTC lets some errors through. nvcc is slow, so it is asked last.
        const launch::BuildPointer checked_by_nvcc = launch::checked_by_nvcc(built, cancel_);
        return checked_by_nvcc->module ? Verdict{.cases_passed = lesson_.cases.size()} : not_compiled(*checked_by_nvcc);
    }

private:
    static Verdict not_compiled(const launch::Build& build) {
        return build.refusal.empty() ? compile_failure(build.explanation) : Verdict{Result::Undecided, build.refusal};
    }

    // Buffers that the solution reads, and those that the case fills at random, get numbers never seen before.
    LaunchConfig with_fresh_data(LaunchConfig config, const LaunchResult& solved) {
        constexpr uint32_t kSeeds = 1'000'000;
        for (size_t i = 0; i < solved.arguments.size(); ++i) {
            const std::string& name = solved.kernel->parameters[i].name;
            std::string text = solved.arguments[i];
            if (!config.arguments.contains(name))
                RE2::Replace(&text, "=iota$", fmt::format("=random({},{})", lesson_.data.first, lesson_.data.second));
            RE2::Replace(&text, R"(random\s*\(([^,)]*,[^,)]*)\))", fmt::format("random(\\1,{})", random_() % kSeeds));
            config.arguments[name] = text;
        }
        config.shared_bytes = solved.launch.shared_bytes;
        return config;
    }

    // `solved` is the solution's launch of `given`, which says what arguments to give.
    Verdict run_case(const launch::Build& built, const workbook::Slide& given, LaunchResultPointer solved, int order) {
        LaunchConfig config = given.config;
        if (solved->ran()) solved = solutions_.launch(config = with_fresh_data(config, *solved), cancel_);
        if (!solved->ran() || !solved->findings.empty())
            return {
                Result::Undecided,
                tr("The lesson is at fault: its solution does not run cleanly as {}. {}", launch_line(*solved).text(),
                   solved->findings.empty() ? solved->refusal : solved->findings.front().message)};

        config.source = answer_;
        config.kernel = kernel_in(built, *solved->kernel);
        if (built.kernels.empty())
            return {Result::WrongSignature, tr("The code has no kernel. A kernel is a function marked __global__.")};
        if (!same_signature(built.kernel(config.kernel), *solved->kernel))
            return {Result::WrongSignature,
                    tr("The kernel must keep its parameters: `{}`.", signature_of(*solved->kernel))};
        // By position, since the learner may have renamed them.
        config.arguments.clear();
        for (size_t i = 0; i < solved->arguments.size(); ++i)
            config.arguments[built.kernel(config.kernel).parameters[i].name] = solved->arguments[i];
        constexpr uint32_t kSeeds = 999;
        if (order != 0) config.seed = 1 + static_cast<uint32_t>(random_() % kSeeds);

        workbook::Slide slide{.config = config, .view = given.view};
        Verdict verdict = grade_result(answers_.launch(config, cancel_), solved, order == 0, slide.view);
        slide.config.step_budget = limits::kSteps;
        if (!verdict.passed()) verdict.failing = std::move(slide);
        return verdict;
    }

    // Points `view` at what went wrong.
    Verdict grade_result(const LaunchResultPointer& result, const LaunchResultPointer& solved, bool as_written,
                         view::ViewOptions& view) {
        if (result->status == LaunchResult::Status::LaunchError) return {Result::LaunchError, result->illegal.limit};
        if (!result->ran()) return {Result::Undecided, result->refusal, result->refusal_line};
        if (cancel_.stop_requested()) return {Result::Undecided};
        const launch::DebugRunPointer debug_run =
            as_written && result->findings.empty() ? answers_.debug_run(result, cancel_) : nullptr;
        if (const auto& findings = debug_run ? debug_run->findings : result->findings; !findings.empty())
            return {Result::Finding, findings.front().title + ". " + findings.front().message, findings.front().line};
        if (Verdict verdict = compare(result->traced.trace, solved->traced.trace, view);
            !verdict.passed() || !debug_run)
            return verdict;
        return grade_costs(result, solved, view);
    }

    Verdict compare(const Trace& trace, const Trace& solved, view::ViewOptions& view) const {
        for (size_t i = 0; i < solved.buffers.size(); ++i) {
            const BufferTrace &got = trace.buffers[i], &wanted = solved.buffers[i];
            if (std::ranges::count(lesson_.ignored, wanted.spec.name) != 0) continue;
            for (size_t cell = 0; cell < wanted.spec.cells(); ++cell) {
                if (got.has_value(cell) == wanted.has_value(cell) && same_value(got, wanted, cell)) continue;
                view = {.colour = view::ColourBy::Value,
                        .memory = {got.spec.name},
                        .pinned = {view::Selection::Kind::Cell, static_cast<int64_t>(cell)}};
                const std::string name = fmt::format("{}[{}]", got.spec.name, cell),
                                  right = analysis::format_value(wanted, cell);
                return {Result::WrongResult,
                        got.writes[cell] == 0 ? tr("`{}` is never written. It should be {}.", name, right)
                        : !wanted.has_value(cell)
                            ? tr("`{}` is written, but should be left alone.", name)
                            : tr("`{}` is {}, but should be {}.", name, analysis::format_value(got, cell), right)};
            }
        }
        return {};
    }

    Verdict grade_costs(const LaunchResultPointer& result, const LaunchResultPointer& solved, view::ViewOptions& view) {
        for (const auto& [cost, percent] : lesson_.budget) {
            const std::optional<std::string> message = over_budget_message(
                cost, percent, cost_of(cost, answers_, result, cancel_), cost_of(cost, solutions_, solved, cancel_));
            if (!message) continue;
            if (cost != Cost::CellsPerThread) view.detail = view::DetailView::Counters;
            return {Result::OverBudget, *message};
        }
        return {};
    }

    const Lesson& lesson_;
    compile::Source answer_;
    launch::Runner &answers_, &solutions_;
    std::mt19937 random_;
    std::stop_token cancel_;
};

}  // namespace

std::string_view Verdict::key() const {
    constexpr std::array<std::string_view, 9> kKeys = {"passed",       "compile-error", "wrong-signature",
                                                       "launch-error", "finding",       "wrong-result",
                                                       "over-budget",  "refused",       "undecided"};
    return kKeys[static_cast<size_t>(result)];
}

Verdict compile_failure(const explain::Explanation& explanation) {
    const auto error =
        std::ranges::find(explanation.unrecognised, explain::Severity::Error, &explain::Message::severity);
    if (!explanation.problems.empty() && (explanation.problems.front().severity == explain::Severity::Error ||
                                          error == explanation.unrecognised.end())) {
        const explain::Problem& first = explanation.problems.front();
        return {Result::CompileError, first.title() + ".", first.lines().empty() ? 0 : first.lines().front()};
    }
    if (explanation.unrecognised.empty())
        return {Result::CompileError, without_emphasis(tr("**The code does not compile.**"))};
    const explain::Message& first = error != explanation.unrecognised.end() ? *error : explanation.unrecognised.front();
    return {Result::CompileError, first.text, first.line};
}

Verdict Checker::check(const Lesson& lesson, const compile::Source& answer, uint32_t seed,
                       const std::stop_token& cancel) try {
    const DialectScope dialect_scope(lesson.start.config.source.dialect());
    if (const std::optional<std::string> offence = find_file_access(answer.text, lesson.is_program))
        return {Result::Refused,
                tr("An answer is one file. It may include standard headers, but not use `{}`.", *offence)};
    const compile::Source own{lesson.start.config.source.name, answer.text};
    if (lesson.is_program) return check_program(lesson, own, solved_program_, cancel);
    return AnswerCheck(lesson, own, answers_, solutions_, seed, cancel).run();
} catch (const std::exception& error) {
    return {Result::Undecided, error.what()};
}

}  // namespace wb::course
