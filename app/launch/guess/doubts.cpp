// A finding may come from a guess if it goes away in another launch that is as fair, and changes only what was guessed.
#include <algorithm>

#include "analysis/formatting.hpp"
#include "launch/guess/guess.hpp"
#include "launch/guess/search.hpp"
#include "text/text.hpp"

namespace wb::launch {
namespace {

constexpr uint64_t kMaxDoubtedCells = 1 << 20;

bool is_alike(const Fault& a, const Fault& b) {
    return a.kind == b.kind && a.actor.line == b.actor.line && a.subject == b.subject;
}

std::string size_in_words(Dim3 size) {
    std::string words = format_count(size.x);
    for (int axis = 1; axis < size.rank(); ++axis) words += " × " + format_count(size[axis]);
    return words;
}

// The one difference that matters most.
std::string change_between(const LaunchResult& now, const LaunchResult& better, const std::vector<Fault>& cleared) {
    const Shape &from = now.launch.shape, &to = better.launch.shape;
    if (from.block != to.block) return tr("Use blocks of {}", size_in_words(to.block));
    if (from.grid != to.grid) return tr("Use a grid of {}", size_in_words(to.grid));
    const std::vector<signature::Parameter>& parameters = now.kernel->parameters;
    for (size_t i = 0; i < parameters.size(); ++i)
        if (std::holds_alternative<Bytes>(now.launch.arguments[i]) &&
            now.launch.arguments[i] != better.launch.arguments[i])
            return tr("Use {} = {}", parameters[i].name, better.arguments[i]);
    if (from.block == to.block && now.launch.shared_bytes != better.launch.shared_bytes)
        return tr("Use {} bytes of shared memory", format_count(better.launch.shared_bytes));
    const std::vector<BufferSpec> before = now.launch.buffers(), after = better.launch.buffers();
    for (size_t i = 0; i < std::min(before.size(), after.size()); ++i)
        if (after[i].cells() != before[i].cells() && std::ranges::count(cleared, after[i].name, &Fault::subject) != 0)
            return tr_count(after[i].cells(), "Use {0} cell for {1}", "Use {0} cells for {1}", after[i].name);
    return tr("Use other input data");
}

}  // namespace

bool Doubt::clears(const analysis::Finding& finding) const {
    return std::ranges::any_of(cleared, [&](const Fault& fault) { return is_alike(fault, finding.fault); });
}

std::optional<Doubt> doubt_about(const DebugRun& debug_run, const GuessedLaunch& shown, DebugRunner& runner,
                                 const std::stop_token& cancel) {
    const LaunchResult& now = *debug_run.of;
    if (now.launch.shape.threads() > kMaxDebugThreads || shown.config.extent.count() > kMaxDoubtedCells)
        return std::nullopt;
    const DialectScope dialect_scope(shown.config.source.dialect());
    const GuessedLaunch fair = best_launch(now.build, shown, cancel);
    for (const bool with_margins : {false, true}) {
        Doubt doubt{with_margins ? guess::Search(now.build, fair, cancel).padded() : fair};
        if (doubt.better.config == (with_margins ? fair : shown).config) continue;
        const LaunchResultPointer better = Launcher().launch(now.build, doubt.better.config, cancel);
        if (!better->ran() || cancel.stop_requested()) continue;
        const std::vector<analysis::Finding> left = runner.debug_run(better, cancel)->findings;
        // The same mistake may show in another way there.
        const auto is_new = [&](const analysis::Finding& each) {
            return std::ranges::none_of(debug_run.findings,
                                        [&](const analysis::Finding& old) { return is_alike(old.fault, each.fault); });
        };
        for (const analysis::Finding& finding : debug_run.findings)
            if (std::ranges::none_of(left, [&](const analysis::Finding& each) {
                    return is_alike(each.fault, finding.fault) || (is_new(each) && each.line == finding.line);
                }))
                doubt.cleared.push_back(finding.fault);
        if (doubt.cleared.empty()) continue;
        doubt.change = change_between(now, *better, doubt.cleared);
        return doubt;
    }
    return std::nullopt;
}

}  // namespace wb::launch
