// `warpbook run`. Standard output is the program's alone, so all that Warpbook has to say goes to standard error.
#include "program/run.hpp"

#include "cli/commands.hpp"
#include "cli/problems.hpp"
#include "launch/captured_launch.hpp"
#include "launch/gpu_launch.hpp"
#include "platform/supervise.hpp"
#include "program/capture.hpp"
#include "program/findings.hpp"
#include "program/run_text.hpp"
#include "text/text.hpp"
#include "translations/languages.hpp"

namespace wb::cli {
namespace {

using program::RunRecord;

void say(const std::string& text) { fmt::print(stderr, "{}\n", without_emphasis(text)); }

// A launch that takes long gets a line now and then. Nothing is said while host code runs, as it may be asking for
// input.
class ProgressLines {
public:
    void update(const RunRecord& record) {
        constexpr double kFirst = 3, kLongest = 30;
        if (!record.progress || record.seconds < due_ + kFirst) return;
        say("warpbook: " + program::state_of(record));
        if (due_ == 0 && record.executable->request.checks)
            say("warpbook: " + tr("Ctrl+C stops it. With --no-checks it runs faster."));
        // The first lines come sooner, since the first estimate may cover only one launch.
        due_ = record.seconds + (platform::errors_go_to_terminal() ? 0 : std::min(due_, kLongest));
    }

private:
    double due_ = 0;
};

void print_timeline(const RunRecord& record) {
    constexpr std::array kSides = {"*      ", "      *", "*----->", "<-----*"};
    say("\n" + tr("The timeline, with the host on the left and the device on the right:"));
    for (const program::Step& step : record.steps) {
        const program::TimelineRow row = program::row_of(record, step);
        say(fmt::format("  {}  {}  {}  {}", kSides[static_cast<size_t>(row.side)],
                        to_text(record.location_of(step.site)), row.label, row.detail));
    }
}

void print_finding(const RunRecord& record, const program::Finding& finding) {
    const std::vector<std::string_view> lines = lines_of(record.text_of(finding.where.file));
    say(fmt::format("\n{}: {}: {}{}", finding.where.line != 0 ? to_text(finding.where) : "warpbook",
                    name_of(finding.severity), finding.title, finding.cause.empty() ? "" : " [" + finding.cause + "]"));
    if (finding.severity == program::Severity::Note) {
        if (!finding.message.empty()) say("  " + std::string(trimmed(finding.message + " " + finding.advice)));
        return;
    }
    if (finding.where.line - 1 < lines.size()) fmt::print(stderr, "    {}\n", trimmed(lines[finding.where.line - 1]));
    say("  " + finding.message + "\n  " + finding.advice);
}

void repeat_on_gpu(const RunRecord& record, gpu::Engine& gpu) {
    launch::Launcher launcher;
    say("\n" + tr("The launches again, on the {}:", gpu.device().name));
    for (const program::Step& step : record.steps) {
        if (!step.call.launch || !step.call.launch->saved || platform::interrupt_caught() != 0) continue;
        const launch::LaunchConfig config = program::config_of(record.executable, *step.call.launch);
        const launch::LaunchResultPointer result = launcher.launch(config.captured->build, config);
        say(fmt::format("  {}  {}  {}", to_text(record.location_of(step.site)),
                        program::format_launch(*step.call.launch),
                        result->ran() ? launch::launch_on_gpu(gpu, result).summary() : result->refusal));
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
    if (std::ranges::count(translations::language_codes(), code) == 0)
        throw InputError(tr("'{}' is not a usable value for {}.", code, "--lang"));
    set_language(translations::language(code));
    words.erase(option, option + (apart ? 2 : 1));
}

// `name` is the one by which a built program was started, if it was started by itself.
int run_and_report(const program::BuildRequest& request, bool timeline, bool on_gpu, const std::string& name) {
    gpu::Engine gpu;
    if (on_gpu && !gpu.device().usable()) throw InputError(gpu.device().why_not);

    platform::catch_interrupts();
    program::ProgramRun run;
    const RunRecord& record = run.record;
    ProgressLines progress;
    run.perform(request, {.own_streams = true,
                          .save_bytes = on_gpu ? program::kSavedLaunchBytes : 0,
                          .changed = [&] { progress.update(record); },
                          .name = name});
    if (record.phase == RunRecord::Phase::Cancelled) {
        say("\nwarpbook: " + program::state_of(record));
        return platform::kBySignal + platform::interrupt_caught();
    }

    if (record.executable && record.executable->refusal.empty())
        for (const program::BuildLog& said : record.executable->build_logs) {
            if (!said.failed && said.explanation.empty()) continue;
            say(record.executable->request.sources.size() > 1 ? "\n" + program::shown_name(said.file) + ":" : "");
            print_problems(said.explanation, said.source, stderr);
            if (said.failed) fmt::print(stderr, "{}\n", tr("The compiler said:\n{}", trimmed(said.log)));
        }
    if (timeline && !record.steps.empty()) print_timeline(record);
    const std::vector<program::Finding> findings = program::findings_of(record);
    for (const program::Finding& finding : findings) print_finding(record, finding);
    // A build may start a program only to ask about the device, and read all that it prints.
    const bool has_news = name.empty() || record.launches != 0 || !findings.empty();
    if (const std::string checked = program::all_clear(record, findings); !checked.empty() && has_news)
        say("\nwarpbook: " + checked);
    if (on_gpu && record.launches_saved != 0) repeat_on_gpu(record, gpu);
    for (const std::string& note : program::notes_on(record, timeline || on_gpu)) say("warpbook: " + note);
    if (!name.empty() && record.launches != 0)
        say("warpbook: " +
            tr("To see the timeline and look inside the launches, open the program in the window: warpbook {}",
               name.find_first_of(" $&()") == std::string::npos ? name : "'" + name + "'"));
    if (record.phase == RunRecord::Phase::Refused) {
        say((record.refused_at.line != 0 ? to_text(record.refused_at) : "warpbook") + ": " + record.refusal);
        return kUnusable;
    }
    return record.phase == RunRecord::Phase::NotBuilt ? kLearnersProblem : record.status;
}

}  // namespace

int run_program(std::span<const std::string> arguments) {
    std::vector<std::string> words(arguments.begin(), arguments.end());
    const auto take_flag = [&](std::string_view flag) {
        const auto end = std::ranges::find(words, "--"), found = std::find(words.begin(), end, flag);
        return found != end && (words.erase(found), true);
    };
    take_language(words);
    const bool timeline = take_flag("--timeline"), on_gpu = take_flag("--on-gpu");
    program::BuildRequest request;
    program::add_words(request, words);
    return run_and_report(request, timeline, on_gpu, {});
}

int supervise(std::span<const std::string> arguments) {
    if (!program::is_built_program(arguments[0]))
        throw InputError(tr("A library that Warpbook built runs only in a program that warpbook nvcc has linked."));
    return run_and_report({.program = arguments[0], .arguments = {arguments.begin() + 2, arguments.end()}}, false,
                          false, arguments[1]);
}

}  // namespace wb::cli
