#include "program/run.hpp"

#include "platform/message.hpp"
#include "platform/supervise.hpp"
#include "text/text.hpp"
#include "workbook/stopwatch.hpp"

namespace wb::program {
namespace {

using Phase = Record::Phase;

// Turns the bytes of the journal into entries of the record.
class Reader {
public:
    explicit Reader(Record& record) : record_(record) {}

    void hear(std::string_view more) {
        bytes_ += more;
        std::string_view rest = bytes_;
        while (rest.size() >= sizeof(uint32_t)) {
            const auto* data = reinterpret_cast<const std::byte*>(rest.data());
            const auto mark = read_as<uint32_t>(data);
            const size_t size = mark >= kEarlyAccessMark ? sizeof(platform::Crash) : mark;
            if (rest.size() - sizeof mark < size) break;
            if (mark >= kEarlyAccessMark)
                take(read_as<platform::Crash>(data + sizeof mark),
                     mark == kCrashMark ? record_.crash : record_.early_access);
            else
                std::visit([&](auto&& entry) { take(std::forward<decltype(entry)>(entry)); },
                           platform::from_message<Entry>(std::string(rest.substr(sizeof mark, size))));
            rest.remove_prefix(sizeof mark + size);
        }
        bytes_.erase(0, bytes_.size() - rest.size());
    }

private:
    void take(Call call) { record_.add(std::move(call)); }
    void take(Progress progress) { record_.progress = std::move(progress); }
    void take(Refusal refusal) {
        record_.refusal = std::move(refusal.message);
        record_.read_text_of(refusal.file);
        if (refusal.line != 0)
            record_.refused_at = {refusal.file, refusal.line};
        else
            record_.refused_site = record_.site_of(refusal.frames);
    }
    void take(const platform::Crash& crash, std::optional<Accident>& first) {
        const auto frames =
            std::span(crash.frames.at).first(std::min<size_t>(crash.frames.count, crash.frames.at.size()));
        if (!first) first = {crash, record_.site_of({frames.begin(), frames.end()})};
    }

    Record& record_;
    std::string bytes_;
};

void change(Run& run, const std::function<void(Record&)>& edit) {
    const std::scoped_lock lock(run.mutex);
    edit(run.record);
    ++run.record.revision;
}

// Only this thread writes to the record, so it can read without the lock.
void locate_new_sites(Run& run) {
    const Record& known = run.record;
    if (known.locations.size() == known.stacks.size()) return;
    const std::vector<Location> found =
        known.executable->locate({known.stacks.begin() + std::ssize(known.locations), known.stacks.end()});
    change(run, [&](Record& record) {
        record.locations.insert(record.locations.end(), found.begin(), found.end());
        for (const Location& location : found) record.read_text_of(location.file);
        if (record.refused_site) record.refused_at = record.location_of(*record.refused_site);
    });
}

int execute(Run& run, const Executable& executable, const std::vector<std::string>& arguments,
            const Surroundings& surroundings, const std::stop_token& cancel) {
    constexpr double kBetweenChanges = 200;
    const std::filesystem::path& folder = executable.folder();
    platform::write_text(folder / "input", surroundings.input);
    platform::write_text(
        folder / "plan",
        platform::to_message(Plan{folder, executable.request.checks, !surroundings.own_streams, surroundings.keep_bytes,
                                  surroundings.keep_launch, executable.registers, spoken()}));
    platform::Supervised job{
        .command = {executable.program()},
        .folder = surroundings.own_streams || !surroundings.folder.empty() ? surroundings.folder : folder / "bin",
        .environment = {{kPlanVariable, folder / "plan"}},
        .own_streams = surroundings.own_streams,
        .input = folder / "input"};
    job.command.insert(job.command.end(), arguments.begin(), arguments.end());
    Reader reader(run.record);
    job.hear = [&](platform::Stream stream, std::string_view bytes) {
        change(run, [&](Record& record) {
            if (stream == platform::Stream::Channel) return reader.hear(bytes);
            record.output += bytes.substr(0, Record::kMostOutput - record.output.size());
            record.output_bytes += bytes.size();
        });
    };
    const workbook::Stopwatch stopwatch;
    job.tick = [&, due = kBetweenChanges]() mutable {
        if (stopwatch.milliseconds() < due) return;
        if (!surroundings.own_streams) locate_new_sites(run);
        change(run, [&](Record& record) { record.seconds = stopwatch.milliseconds() / 1000; });
        surroundings.changed();
        due = stopwatch.milliseconds() + kBetweenChanges;
    };
    const int status = platform::supervise(job, cancel);
    change(run, [&](Record& record) { record.seconds = stopwatch.milliseconds() / 1000; });
    return status;
}

}  // namespace

void Run::perform(const Request& request, const Surroundings& surroundings, const std::stop_token& cancel) {
    const auto cancelled = [&] { return cancel.stop_requested() || platform::interrupt_caught() != 0; };
    int status = 0;
    try {
        const auto executable =
            surroundings.built ? surroundings.built : std::make_shared<const Executable>(request, cancel);
        change(*this, [&](Record& now) {
            now.executable = executable;
            now.refusal = executable->refusal;
            for (size_t i = 0; i < request.sources.size(); ++i)
                now.texts[executable->seen_name(i)] = request.sources[i].text;
            if (executable->built) now.phase = Phase::Running;
        });
        surroundings.changed();
        if (executable->built && !cancelled()) {
            status = execute(*this, *executable, request.arguments, surroundings, cancel);
            locate_new_sites(*this);
        }
    } catch (const std::exception& error) {
        change(*this, [&](Record& now) { now.refusal = error.what(); });
    }
    change(*this, [&](Record& now) {
        now.status = status;
        now.progress.reset();
        now.phase = cancelled()                   ? Phase::Cancelled
                    : !now.refusal.empty()        ? Phase::Refused
                    : now.phase == Phase::Running ? Phase::Ended
                                                  : Phase::NotBuilt;
    });
    surroundings.changed();
}

}  // namespace wb::program
