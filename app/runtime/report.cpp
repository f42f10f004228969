#include "runtime/report.hpp"

#include <atomic>
#include <fstream>
#include <iostream>
#include <mutex>

#include "platform/message.hpp"
#include "platform/system.hpp"
#include "runtime/start_supervisor.hpp"

namespace wb::runtime {
namespace {

constexpr int kUnsupportedStatus = 2;

}  // namespace

// Like all the runtime's state it is never destroyed, since the program's own destructors may still call CUDA.
const journal::RunPlan& plan() {
    static const journal::RunPlan* const read = [] {
        auto* made = new journal::RunPlan;
        std::ifstream file(platform::environment_variable(journal::kPlanVariable), std::ios::binary);
        if (!file) start_supervisor();
        cereal::BinaryInputArchive{file}(*made);
        unsetenv(journal::kPlanVariable);  // a program that this one starts needs a plan of its own
        set_language(made->language);
        return made;
    }();
    return *read;
}

void report(const journal::JournalEntry& entry) {
    static std::mutex mutex;
    std::string message = std::string(sizeof(uint32_t), '\0') + platform::to_message(entry);
    write_as(reinterpret_cast<std::byte*>(message.data()), static_cast<uint32_t>(message.size() - sizeof(uint32_t)));
    const std::scoped_lock lock(mutex);
    platform::tell_supervisor(message.data(), message.size());
}

void report_once(journal::BlindSpot spot) {
    static std::atomic<uint32_t> reported = 0;
    const uint32_t bit = 1U << static_cast<int>(spot);
    if ((reported.fetch_or(bit) & bit) == 0) report(spot);
}

void report_crash(const platform::Crash& crash) {
    const uint32_t mark = journal::kCrashMark;
    std::array<std::byte, sizeof mark + sizeof crash> message{};
    write_as(message.data(), mark);
    write_as(&message[sizeof mark], crash);
    platform::tell_supervisor(message.data(), message.size());
}

std::vector<uint32_t> frames_here(uint64_t interrupted) {
    const platform::Frames frames = platform::calling_frames(interrupted);
    return {frames.at.begin(), frames.at.begin() + frames.count};
}

void refuse(std::string message, std::string file, uint32_t line) {
    report(journal::Refusal{std::move(message), std::move(file), line, frames_here()});
    std::cout.flush();
    std::fflush(stdout);
    std::_Exit(kUnsupportedStatus);
}

}  // namespace wb::runtime
