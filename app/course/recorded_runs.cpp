#include "course/recorded_runs.hpp"

#include <algorithm>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "text/language.hpp"

namespace wb::course {
namespace {

// Only the build that wrote it reads it.
std::filesystem::path recorded_runs_file() { return platform::data_path("recorded-runs.bin"); }

std::vector<RecordedRun> read_recorded_runs() try {
    return platform::from_message<std::vector<RecordedRun>>(
        platform::read_bytes(recorded_runs_file(), limits::kTomlBytes));
} catch (const InputError&) {
    return {};
}

}  // namespace

const RecordedRun* recorded_run(const Lesson& lesson, bool of_solution) {
    static const std::vector<RecordedRun> runs = read_recorded_runs();
    const auto found = std::ranges::find_if(runs, [&](const RecordedRun& run) {
        return run.lesson == lesson.name && run.of_solution == of_solution && run.language == current_language().code;
    });
    return lesson.is_built_in && found != runs.end() ? &*found : nullptr;
}

void store_recorded_runs(const std::vector<RecordedRun>& runs) {
    platform::write_text(recorded_runs_file(), platform::to_message(runs));
}

}  // namespace wb::course
