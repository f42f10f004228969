#include "course/checker.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <random>

#include "analysis/naming.hpp"
#include "course/program_check.hpp"
#include "course/screening.hpp"
#include "text/dialect.hpp"

namespace wb::course {
namespace {

using workbook::Outcome;
using workbook::OutcomePointer;
using workbook::Setup;
using Result = Verdict::Result;

constexpr int kOrders = 3;
// Far more than any lesson needs, and little enough that an endless loop costs a moment.
constexpr uint64_t kStepBudget = limits::kSteps / 100;

// The lesson's kernel, or else the one kernel that the answer has.
std::string kernel_in(const workbook::Build& answer, const workbook::Kernel& wanted) {
    const workbook::Kernel* named = find_kernel(answer.kernels, wanted.name);
    return named == nullptr || named == answer.kernels.data() ? "" : wanted.name;
}

bool same_signature(const workbook::Kernel& one, const workbook::Kernel& other) {
    return std::ranges::equal(one.parameters, other.parameters,
                              [](const workbook::Parameter& a, const workbook::Parameter& b) {
                                  return a.form == b.form && a.bytes == b.bytes && a.scalar == b.scalar;
                              });
}

std::string signature_of(const workbook::Kernel& kernel) {
    std::string text;
    for (const workbook::Parameter& p : kernel.parameters) text += (text.empty() ? "" : ", ") + p.type + " " + p.name;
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

class Trial {
public:
    Trial(const Lesson& lesson, compile::Source answer, workbook::Runner& answers, workbook::Runner& solutions,
          uint32_t luck, std::stop_token cancel)
        : lesson_(lesson),
          answer_(std::move(answer)),
          answers_(answers),
          solutions_(solutions),
          random_(luck),
          cancel_(std::move(cancel)) {}

    Verdict run() {
        const workbook::BuildPointer built = answers_.build_for({.source = answer_}, cancel_);
        if (!built->module) return not_compiled(*built);
        for (size_t i = 0; i < lesson_.cases.size(); ++i) {
            workbook::Slide given = lesson_.cases[i].slide;
            given.setup.source = lesson_.solution;
            given.setup.step_budget = kStepBudget;
            const OutcomePointer inferred = solutions_.launch(given.setup, cancel_);
            for (int order = 0; order < kOrders; ++order) {
                Verdict verdict = run_case(*built, given, inferred, order);
                if (cancel_.stop_requested()) return {Result::Undecided};
                verdict.cases_passed = i;
                if (!verdict.passed()) return verdict;
            }
        }
        // NVRTC lets some errors through. nvcc is slow, so it is asked last.
        const workbook::BuildPointer judged = workbook::judged(built, cancel_);
        return judged->module ? Verdict{.cases_passed = lesson_.cases.size()} : not_compiled(*judged);
    }

private:
    static Verdict not_compiled(const workbook::Build& build) {
        return build.refusal.empty() ? compile_failure(build.explanation) : Verdict{Result::Undecided, build.refusal};
    }

    // Buffers that the solution reads, and those that the case fills at random, get numbers never seen before.
    Setup with_fresh_data(Setup setup, const Outcome& solved) {
        constexpr uint32_t kSeeds = 1'000'000;
        for (size_t i = 0; i < solved.arguments.size(); ++i) {
            const std::string& name = solved.kernel->parameters[i].name;
            std::string text = solved.arguments[i];
            if (!setup.arguments.contains(name))
                RE2::Replace(&text, "=iota$", fmt::format("=random({},{})", lesson_.data.first, lesson_.data.second));
            RE2::Replace(&text, R"(random\s*\(([^,)]*,[^,)]*)\))", fmt::format("random(\\1,{})", random_() % kSeeds));
            setup.arguments[name] = text;
        }
        setup.shared_bytes = solved.launch.shared_bytes;
        return setup;
    }

    // `solved` is the solution's launch of `given`, which says what arguments to give.
    Verdict run_case(const workbook::Build& built, const workbook::Slide& given, OutcomePointer solved, int order) {
        Setup setup = given.setup;
        if (solved->ran()) solved = solutions_.launch(setup = with_fresh_data(setup, *solved), cancel_);
        if (!solved->ran() || !solved->findings.empty())
            return {
                Result::Undecided,
                tr("The lesson is at fault: its solution does not run cleanly as {}. {}", launch_line(*solved).text(),
                   solved->findings.empty() ? solved->refusal : solved->findings.front().message)};

        setup.source = answer_;
        setup.kernel = kernel_in(built, *solved->kernel);
        if (built.kernels.empty())
            return {Result::WrongSignature, tr("The code has no kernel. A kernel is a function marked __global__.")};
        if (!same_signature(built.kernel(setup.kernel), *solved->kernel))
            return {Result::WrongSignature,
                    tr("The kernel must keep its parameters: `{}`.", signature_of(*solved->kernel))};
        // By position, since the learner may have renamed them.
        setup.arguments.clear();
        for (size_t i = 0; i < solved->arguments.size(); ++i)
            setup.arguments[built.kernel(setup.kernel).parameters[i].name] = solved->arguments[i];
        constexpr uint32_t kSeeds = 999;
        if (order != 0) setup.seed = 1 + static_cast<uint32_t>(random_() % kSeeds);

        workbook::Slide slide{.setup = setup, .view = given.view};
        Verdict verdict = weigh(answers_.launch(setup, cancel_), solved, order == 0, slide.view);
        slide.setup.step_budget = limits::kSteps;
        if (!verdict.passed()) verdict.failing = std::move(slide);
        return verdict;
    }

    // Points `view` at what went wrong.
    Verdict weigh(const OutcomePointer& outcome, const OutcomePointer& solved, bool as_written, workbook::View& view) {
        if (outcome->status == Outcome::Status::LaunchError) return {Result::LaunchError, outcome->illegal.limit};
        if (!outcome->ran()) return {Result::Undecided, outcome->refusal, outcome->refusal_line};
        if (cancel_.stop_requested()) return {Result::Undecided};
        const workbook::ReviewPointer review =
            as_written && outcome->findings.empty() ? answers_.review(outcome, cancel_) : nullptr;
        if (const auto& findings = review ? review->findings : outcome->findings; !findings.empty())
            return {Result::Finding, findings.front().title + ". " + findings.front().message, findings.front().line};
        if (Verdict verdict = compare(outcome->traced.trace, solved->traced.trace, view); !verdict.passed() || !review)
            return verdict;
        return weigh_costs(outcome, solved, view);
    }

    Verdict compare(const Trace& trace, const Trace& solved, workbook::View& view) const {
        for (size_t i = 0; i < solved.buffers.size(); ++i) {
            const BufferTrace &got = trace.buffers[i], &wanted = solved.buffers[i];
            if (std::ranges::count(lesson_.ignored, wanted.spec.name) != 0) continue;
            for (size_t cell = 0; cell < wanted.spec.cells(); ++cell) {
                if (got.has_value(cell) == wanted.has_value(cell) && same_value(got, wanted, cell)) continue;
                view = {.colour = workbook::ColourBy::Value,
                        .memory = {got.spec.name},
                        .pinned = {workbook::Focus::Kind::Cell, static_cast<int64_t>(cell)}};
                const std::string name = fmt::format("{}[{}]", got.spec.name, cell),
                                  right = analysis::spell_value(wanted, cell);
                return {Result::WrongResult,
                        got.writes[cell] == 0 ? tr("`{}` is never written. It should be {}.", name, right)
                        : !wanted.has_value(cell)
                            ? tr("`{}` is written, but should be left alone.", name)
                            : tr("`{}` is {}, but should be {}.", name, analysis::spell_value(got, cell), right)};
            }
        }
        return {};
    }

    Verdict weigh_costs(const OutcomePointer& outcome, const OutcomePointer& solved, workbook::View& view) {
        for (const auto& [cost, percent] : lesson_.budget) {
            const std::optional<std::string> message = overspent(
                cost, percent, cost_of(cost, answers_, outcome, cancel_), cost_of(cost, solutions_, solved, cancel_));
            if (!message) continue;
            if (cost != Cost::CellsPerThread) view.depth = workbook::Depth::Counters;
            return {Result::OverBudget, *message};
        }
        return {};
    }

    const Lesson& lesson_;
    compile::Source answer_;
    workbook::Runner &answers_, &solutions_;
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
        return {Result::CompileError, without_stress(tr("**The code does not compile.**"))};
    const explain::Message& first = error != explanation.unrecognised.end() ? *error : explanation.unrecognised.front();
    return {Result::CompileError, first.text, first.line};
}

Verdict Checker::check(const Lesson& lesson, const compile::Source& answer, uint32_t luck,
                       const std::stop_token& cancel) try {
    const Speaking speaking(lesson.start.setup.source.dialect());
    if (const std::optional<std::string> offence = names_a_file(answer.text, lesson.is_program))
        return {Result::Refused,
                tr("An answer is one file. It may include standard headers, but not use `{}`.", *offence)};
    const compile::Source own{lesson.start.setup.source.name, answer.text};
    if (lesson.is_program) return check_program(lesson, own, solved_program_, cancel);
    return Trial(lesson, own, answers_, solutions_, luck, cancel).run();
} catch (const std::exception& error) {
    return {Result::Undecided, error.what()};
}

}  // namespace wb::course
