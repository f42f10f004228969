// `warpbook run`. Standard output is the program's alone, so all that Warpbook has to say goes to standard error.
#include "program/run.hpp"

#include "cli/commands.hpp"
#include "cli/problems.hpp"
#include "platform/supervise.hpp"
#include "program/capture.hpp"
#include "program/findings.hpp"
#include "program/wording.hpp"
#include "text/text.hpp"
#include "workbook/captured.hpp"
#include "workbook/languages.hpp"
#include "workbook/on_gpu.hpp"

namespace wb::cli {
namespace {

using program::Record;

void say(const std::string& text) { fmt::print(stderr, "{}\n", without_stress(text)); }

// A launch that takes long gets a line now and then. Nothing is said while host code runs, as it may be asking for
// input.
class ProgressLines {
public:
    void update(const Record& record) {
        constexpr double kFirst = 3, kLongest = 30;
        if (!record.progress || record.seconds < due_ + kFirst) return;
        say("warpbook: " + program::state_of(record));
        if (due_ == 0 && record.executable->request.checks)
            say("warpbook: " + tr("Ctrl+C stops it. With --no-checks it runs faster."));
        due_ = record.seconds + (platform::errors_go_to_terminal() ? 0 : kLongest);
    }

private:
    double due_ = 0;
};

void print_timeline(const Record& record) {
    constexpr std::array kLanes = {"*      ", "      *", "*----->", "<-----*"};
    say("\n" + tr("The timeline, with the host on the left and the device on the right:"));
    for (const program::Step& step : record.steps) {
        const program::Row row = program::row_of(record, step);
        say(fmt::format("  {}  {}  {}  {}", kLanes[static_cast<size_t>(row.lane)], spell(record.location_of(step.site)),
                        row.label, row.detail));
    }
}

void print_finding(const Record& record, const program::Finding& finding) {
    const std::vector<std::string_view> lines = lines_of(record.text_of(finding.where.file));
    say(fmt::format("\n{}: {}: {}{}", finding.where.line != 0 ? spell(finding.where) : "warpbook",
                    finding.warning ? "warning" : "error", finding.title,
                    finding.cause.empty() ? "" : " [" + finding.cause + "]"));
    if (finding.where.line - 1 < lines.size()) fmt::print(stderr, "    {}\n", trimmed(lines[finding.where.line - 1]));
    say("  " + finding.message + "\n  " + finding.advice);
}

void repeat_on_gpu(const Record& record, gpu::Engine& gpu) {
    workbook::Launcher launcher;
    say("\n" + tr("The launches again, on the {}:", gpu.device().name));
    for (const program::Step& step : record.steps) {
        if (!step.call.launch || !step.call.launch->kept || platform::interrupt_caught() != 0) continue;
        const workbook::Setup setup = program::setup_of(record.executable, *step.call.launch);
        const workbook::OutcomePointer outcome = launcher.launch(setup.captured->build, setup);
        say(fmt::format("  {}  {}  {}", spell(record.location_of(step.site)), program::spell_launch(*step.call.launch),
                        outcome->ran() ? workbook::launch_on_gpu(gpu, outcome).summary() : outcome->refusal));
    }
}

// Takes --lang CODE, or --lang=CODE, as the other commands do.
void take_language(std::vector<std::string>& words) {
    const auto end = std::ranges::find(words, "--");
    const auto option =
        std::find_if(words.begin(), end, [](const std::string& word) { return split(word, '=').front() == "--lang"; });
    if (option == end) return;
    const bool apart = *option == "--lang";
    if (apart && option + 1 == end) throw InputError(tr("{} needs a value.", *option));
    const std::string code = apart ? option[1] : option->substr(option->find('=') + 1);
    if (std::ranges::count(workbook::language_codes(), code) == 0)
        throw InputError(tr("'{}' is not a usable value for {}.", code, "--lang"));
    speak(workbook::language(code));
    words.erase(option, option + (apart ? 2 : 1));
}

}  // namespace

int run_program(std::vector<std::string> words) {
    const auto take_flag = [&](std::string_view flag) {
        const auto end = std::ranges::find(words, "--"), found = std::find(words.begin(), end, flag);
        return found != end && (words.erase(found), true);
    };
    take_language(words);
    const bool timeline = take_flag("--timeline"), on_gpu = take_flag("--on-gpu");
    program::Request request;
    program::add_words(request, words);
    gpu::Engine gpu;
    if (on_gpu && !gpu.device().usable()) throw InputError(gpu.device().why_not);

    platform::catch_interrupts();
    program::Run run;
    const Record& record = run.record;
    ProgressLines progress;
    run.perform(request, {.own_streams = true, .keep_bytes = on_gpu ? program::kKeptBytes : 0, .changed = [&] {
                              progress.update(record);
                          }});
    if (record.phase == Record::Phase::Cancelled) {
        say("\nwarpbook: " + program::state_of(record));
        return platform::kBySignal + platform::interrupt_caught();
    }

    if (record.executable && record.executable->refusal.empty())
        for (const program::Diagnosis& said : record.executable->diagnoses) {
            say(request.sources.size() > 1 ? "\n" + program::shown_name(said.file) + ":" : "");
            print_problems(said.explanation, said.source, stderr);
            if (said.failed) fmt::print(stderr, "{}\n", tr("The compiler said:\n{}", trimmed(said.log)));
        }
    if (timeline && !record.steps.empty()) print_timeline(record);
    for (const program::Finding& finding : program::findings_of(record)) print_finding(record, finding);
    if (on_gpu && record.launches_kept != 0) repeat_on_gpu(record, gpu);
    for (const std::string& note : program::notes_on(record, timeline || on_gpu)) say("warpbook: " + note);
    if (record.phase == Record::Phase::Refused) {
        say((record.refused_at.line != 0 ? spell(record.refused_at) : "warpbook") + ": " + record.refusal);
        return kUnusable;
    }
    return record.phase == Record::Phase::NotBuilt ? kLearnersProblem : record.status;
}

}  // namespace wb::cli
