#include "program/progress_text.hpp"

#include <re2/re2.h>

#include "text/source.hpp"
#include "text/text.hpp"

namespace wb::program {
namespace {

constexpr double kMinute = 60, kHour = 60 * kMinute, kLongRun = 2 * kMinute;

std::string format_duration(double seconds) {
    if (seconds < kLongRun) return tr("{:.0f} s", std::ceil(seconds));
    if (seconds < 2 * kHour) return tr("{:.0f} min", seconds / kMinute);
    return tr("{} h", format_count(static_cast<uint64_t>(std::round(seconds / kHour))));
}

std::optional<double> seconds_left(const journal::LaunchProgress& now) {
    if (now.finished != 0) return now.later_seconds + now.seconds * now.blocks / now.finished - now.seconds;
    if (now.later_launches == 0) return std::nullopt;
    return now.later_seconds + now.later_seconds / static_cast<double>(now.later_launches);
}

// The macros and variables that the program sets to a plain number, by their values.
std::map<uint64_t, std::string> named_numbers(const RunRecord& record) {
    static const RE2 setting(
        R"((?:#\s*define\s+(\w+)[ \t]+|(\w+)\s*=\s*)\(?\s*(\d{1,12})[uUlL]*(?:\s*(<<|\*)\s*(\d{1,7}))?[ \t]*\)?[ \t]*[;,\r\n])",
        RE2::Latin1);
    std::map<uint64_t, std::string> names;
    for (const auto& [file, text] : record.texts) {
        const std::string code = without_comments(text);
        std::string_view rest = code;
        uint64_t value = 0;
        for (std::string macro, variable, sign, other;
             RE2::FindAndConsume(&rest, setting, &macro, &variable, &value, &sign, &other);)
            names.try_emplace(sign.empty()  ? value
                              : sign == "*" ? value * std::stoull(other)
                                            : value << std::stoull(other) % 64,
                              macro + variable);
    }
    return names;
}

std::string what_to_reduce(const RunRecord& record, const journal::LaunchProgress& now) {
    constexpr uint64_t kLeastSize = 64, kLeastRepeats = 10;
    const std::map<uint64_t, std::string> names = named_numbers(record);
    const auto with_name = [](const std::string& name, uint64_t value) {
        return tr("`{}` (now {})", name, format_count(value));
    };
    const auto side = static_cast<uint64_t>(std::llround(std::sqrt(static_cast<double>(now.threads))));
    const std::array candidates = {now.size, now.threads, side * side == now.threads ? side : 0};
    const auto named =
        std::ranges::find_if(candidates, [&](uint64_t value) { return value >= kLeastSize && names.contains(value); });
    const std::string size = named != candidates.end() ? with_name(names.at(*named), *named)
                             : now.size >= kLeastSize ? with_name(now.size_parameter, now.size)
                                                      : tr("the number of threads (now {})", format_count(now.threads));
    if (now.repeats < kLeastRepeats) return tr("To make the run shorter, reduce {}.", size);
    return tr("To make the run shorter, reduce {} or {}.", size,
              names.contains(now.repeats) && now.repeats != now.size
                  ? with_name(names.at(now.repeats), now.repeats)
                  : tr("the number of launches (now {})", format_count(now.repeats)));
}

}  // namespace

std::optional<double> fraction_done(const RunRecord& record) {
    const std::optional<journal::LaunchProgress>& now = record.progress;
    const std::optional<double> left = now ? seconds_left(*now) : std::nullopt;
    if (!now || !left) return std::nullopt;
    return now->later_launches != 0 ? record.seconds / (record.seconds + *left)
                                    : static_cast<double>(now->finished) / now->blocks;
}

std::string running_state(const RunRecord& record) {
    const std::optional<journal::LaunchProgress>& now = record.progress;
    if (!now)
        return tr_count(record.launches, "Running for {1:.0f} s, with {0} launch so far.",
                        "Running for {1:.0f} s, with {0} launches so far.", record.seconds);
    const std::optional<double> left = seconds_left(*now);
    if (!left)
        return tr("Running for {:.0f} s, now in launch {} of `{}`.", record.seconds, format_count(now->launch),
                  now->kernel);
    const std::string state =
        now->later_launches != 0
            ? tr("Launch {} of about {} is running. The whole run needs about {} more, unless a loop ends early.",
                 format_count(now->launch), format_count(now->launch + now->later_launches), format_duration(*left))
            : tr("Launch {}, of `{}`, is {:.0f}% done and needs about {} more.", format_count(now->launch), now->kernel,
                 100.0 * now->finished / now->blocks, format_duration(*left));
    return *left < kLongRun ? state : state + " " + what_to_reduce(record, *now);
}

}  // namespace wb::program
