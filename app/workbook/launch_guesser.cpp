#include "workbook/launch_guesser.hpp"

namespace wb::workbook {

std::optional<launch::GuessedLaunch> LaunchGuesser::update(const Pipeline& pipeline, const launch::LaunchConfig& config,
                                                           const launch::LaunchOrigin& origin) {
    update_doubt(pipeline, config, origin);
    const launch::BuildPointer build = pipeline.held_build();
    if (!build) {
        if (std::exchange(guessed_, nullptr)) guessing_.cancel();
        return std::nullopt;
    }
    if (std::exchange(guessed_, build->module) != build->module || start_.config != config) {
        start_ = {config, origin};
        guessing_.submit([this, build, start = start_](const std::stop_token& cancel) {
            return launch::first_launch(compiler_, build, start, cancel);
        });
    }
    const auto ended = guessing_.take();
    if (!ended) return std::nullopt;
    guessed_.reset();
    return ended->value.value_or(start_);
}

void LaunchGuesser::update_doubt(const Pipeline& pipeline, const launch::LaunchConfig& config,
                                 const launch::LaunchOrigin& origin) {
    const launch::LaunchResultPointer& result = pipeline.result();
    const bool has_guess = origin.kind != launch::LaunchOrigin::Kind::Given && result && result->ran();
    if (!has_guess || result->build->module != answered_) doubt_.reset();
    may_doubt_ = has_guess && result->build->module != answered_ && pipeline.debug_error().empty();
    const launch::DebugRunPointer& run = pipeline.debug_run();
    if (!has_guess || pipeline.busy() || !run || run->of != result || run->findings.empty()) {
        if (std::exchange(doubted_, nullptr)) doubting_.cancel();
        // Findings that come after a clean launch wait for an answer of their own.
        if (has_guess && run && run->of == result && run->findings.empty()) answered_.reset();
        return;
    }
    if (std::exchange(doubted_, run) != run)
        doubting_.submit([this, run, shown = launch::GuessedLaunch{config, origin}](const std::stop_token& cancel) {
            return launch::doubt_about(*run, shown, debug_runner_, cancel);
        });
    if (const auto ended = doubting_.take()) {
        doubt_ = ended->value.value_or(std::nullopt);
        answered_ = result->build->module;
        may_doubt_ = false;
    }
}

}  // namespace wb::workbook
