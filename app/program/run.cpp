#include "program/run.hpp"

#include "platform/message.hpp"
#include "platform/supervise.hpp"
#include "program/source_clues.hpp"
#include "tasks/job_error.hpp"
#include "tasks/stopwatch.hpp"
#include "text/encoding.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

using Phase = RunRecord::Phase;

// Turns the bytes of the journal into entries of the record.
class Reader {
public:
    explicit Reader(RunRecord& record) : record_(record) {}

    void on_output(std::string_view more) {
        bytes_ += more;
        std::string_view rest = bytes_;
        while (rest.size() >= sizeof(uint32_t)) {
            const auto* data = reinterpret_cast<const std::byte*>(rest.data());
            const auto mark = read_as<uint32_t>(data);
            const size_t size = mark == journal::kCrashMark ? sizeof(platform::Crash) : mark;
            if (rest.size() - sizeof mark < size) break;
            if (mark == journal::kCrashMark)
                take(read_as<platform::Crash>(data + sizeof mark));
            else
                std::visit([&](auto&& entry) { take(std::forward<decltype(entry)>(entry)); },
                           platform::from_message<journal::JournalEntry>(std::string(rest.substr(sizeof mark, size))));
            rest.remove_prefix(sizeof mark + size);
        }
        bytes_.erase(0, bytes_.size() - rest.size());
    }

private:
    void take(journal::ApiCall call) { record_.add(std::move(call)); }
    void take(journal::MissingWait wait) { record_.add(std::move(wait)); }
    void take(const journal::UnwrittenRead& read) { record_.add(read); }
    void take(journal::BlindSpot spot) { record_.blind_spots.insert(spot); }
    void take(journal::LaunchProgress progress) { record_.progress = std::move(progress); }
    void take(journal::Refusal refusal) {
        record_.refusal = std::move(refusal.message);
        record_.read_text_of(refusal.file);
        if (refusal.line != 0)
            record_.refused_at = {refusal.file, refusal.line};
        else
            record_.refused_site = record_.site_of(refusal.frames);
    }
    void take(const platform::Crash& crash) {
        const auto frames =
            std::span(crash.frames.at).first(std::min<size_t>(crash.frames.count, crash.frames.at.size()));
        if (!record_.crash) record_.crash = {crash, record_.site_of({frames.begin(), frames.end()})};
    }

    RunRecord& record_;
    std::string bytes_;
};

std::shared_ptr<const Executable> build_executable(const BuildRequest& request, const ProgramRunOptions& run_options,
                                                   const std::stop_token& cancel) {
    if (!run_options.remover) return std::make_shared<const Executable>(request, cancel);
    return {new Executable(request, cancel),
            [remover = run_options.remover](const Executable* unused) { remover->post([unused] { delete unused; }); }};
}

void change(ProgramRun& run, const std::function<void(RunRecord&)>& edit) {
    const std::scoped_lock lock(run.mutex);
    edit(run.record);
    ++run.record.revision;
}

// Only this thread writes to the record, so it can read without the lock.
void locate_new_sites(ProgramRun& run) {
    const RunRecord& known = run.record;
    if (known.locations.size() == known.stacks.size()) return;
    const std::vector<Location> found =
        known.executable->locate({known.stacks.begin() + std::ssize(known.locations), known.stacks.end()});
    change(run, [&](RunRecord& record) {
        record.locations.insert(record.locations.end(), found.begin(), found.end());
        for (const Location& location : found) record.read_text_of(location.file);
        if (record.refused_site) record.refused_at = record.location_of(*record.refused_site);
    });
}

int execute(ProgramRun& run, const Executable& executable, const std::vector<std::string>& arguments,
            const ProgramRunOptions& run_options, const std::stop_token& cancel) {
    constexpr double kBetweenChanges = 200;
    const std::filesystem::path& folder = executable.folder();
    std::filesystem::remove_all(executable.run_folder());
    std::filesystem::create_directory(executable.run_folder());
    platform::write_scratch(folder / "input", original_bytes(run_options.input));
    platform::write_scratch(folder / "plan",
                            platform::to_message(journal::RunPlan{.folder = executable.run_folder(),
                                                                  .checks = executable.request.checks,
                                                                  .line_buffered = !run_options.own_streams,
                                                                  .skips_kernels = run_options.skips_kernels,
                                                                  .looks_ahead = !run_options.confinement,
                                                                  .save_bytes = run_options.save_bytes,
                                                                  .save_launch = run_options.save_launch,
                                                                  .seed = executable.request.seed,
                                                                  .capability = executable.request.capability,
                                                                  .registers = executable.registers,
                                                                  .frame_bytes = executable.frame_bytes,
                                                                  .build_folder = folder,
                                                                  .device_code = executable.device_code,
                                                                  .language = current_language()}));
    platform::ProcessOptions job{
        .command = {executable.program()},
        .name = run_options.name,
        .folder = run_options.own_streams || !run_options.folder.empty() ? run_options.folder : executable.run_folder(),
        .environment = {{journal::kPlanVariable, folder / "plan"}},
        .confinement = run_options.confinement,
        .own_streams = run_options.own_streams,
        .input = folder / "input"};
    if (run_options.confinement) job.environment["TMPDIR"] = job.folder;
    job.command.insert(job.command.end(), arguments.begin(), arguments.end());
    Reader reader(run.record);
    job.on_output = [&](platform::Stream stream, std::string_view bytes) {
        change(run, [&](RunRecord& record) {
            if (stream == platform::Stream::Channel) return reader.on_output(bytes);
            record.output += bytes.substr(0, RunRecord::kMaxOutput - record.output.size());
            record.output_bytes += bytes.size();
        });
    };
    const tasks::Stopwatch stopwatch;
    job.on_tick = [&, due = kBetweenChanges]() mutable {
        if (stopwatch.milliseconds() < due) return;
        if (!run_options.own_streams) locate_new_sites(run);
        change(run, [&](RunRecord& record) { record.seconds = stopwatch.milliseconds() / 1000; });
        run_options.changed();
        due = stopwatch.milliseconds() + kBetweenChanges;
    };
    const int status = platform::supervise(job, cancel);
    change(run, [&](RunRecord& record) { record.seconds = stopwatch.milliseconds() / 1000; });
    return status;
}

}  // namespace

void ProgramRun::perform(const BuildRequest& request, const ProgramRunOptions& run_options,
                         const std::stop_token& cancel) {
    const auto cancelled = [&] { return cancel.stop_requested() || platform::interrupt_caught() != 0; };
    int status = 0;
    const std::string error = tasks::run_and_catch([&] {
        const auto executable = run_options.built ? run_options.built : build_executable(request, run_options, cancel);
        change(*this, [&](RunRecord& now) {
            now.executable = executable;
            now.refusal = executable->refusal;
            for (size_t i = 0; i < executable->request.sources.size(); ++i)
                now.texts[executable->seen_name(i)] = executable->request.sources[i].text;
            if (executable->built) now.phase = Phase::Running;
        });
        run_options.changed();
        if (executable->built && !cancelled()) {
            status = execute(*this, *executable, request.arguments, run_options, cancel);
            locate_new_sites(*this);
        }
    });
    if (!error.empty()) change(*this, [&](RunRecord& now) { now.refusal = error; });
    change(*this, [&](RunRecord& now) {
        now.status = status;
        now.progress.reset();
        now.timed |= now.launches_ran != 0 && reads_host_clock(now);
        now.output = as_utf8(std::move(now.output));
        now.phase = cancelled()                   ? Phase::Cancelled
                    : !now.refusal.empty()        ? Phase::Refused
                    : now.phase == Phase::Running ? Phase::Ended
                                                  : Phase::NotBuilt;
    });
    run_options.changed();
}

}  // namespace wb::program
