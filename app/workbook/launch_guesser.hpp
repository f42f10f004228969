// Chooses a first launch, and looks for guesses behind findings, in the background. All calls come from one thread.
#pragma once

#include "launch/guess/guess.hpp"
#include "workbook/pipeline.hpp"

namespace wb::workbook {

class LaunchGuesser {
public:
    explicit LaunchGuesser(const std::function<void()>& wake) : guessing_(wake), doubting_(wake) {}

    // In every frame. Returns the launch for the build that the pipeline holds, once that has been chosen.
    std::optional<launch::GuessedLaunch> update(const Pipeline& pipeline, const launch::LaunchConfig& config,
                                                const launch::LaunchOrigin& origin);
    bool busy() const { return guessing_.busy() || doubting_.busy(); }

    // While the sizes are dragged, the last answer about the same code stands in, so that the text keeps still.
    const std::optional<launch::Doubt>& doubt() const { return doubt_; }
    bool doubt_is_current() const { return doubted_ && !doubting_.busy(); }
    bool may_doubt() const { return may_doubt_; }  // there is no answer yet about this code

private:
    void update_doubt(const Pipeline& pipeline, const launch::LaunchConfig& config, const launch::LaunchOrigin& origin);

    std::shared_ptr<const ptx::Module> guessed_, answered_;
    launch::GuessedLaunch start_;
    launch::DebugRunPointer doubted_;
    std::optional<launch::Doubt> doubt_;
    bool may_doubt_ = false;

    // Each of these belongs to the thread below that uses it, and must outlive it.
    compile::Compiler compiler_;
    launch::DebugRunner debug_runner_;
    tasks::LatestJob<launch::GuessedLaunch> guessing_;
    tasks::LatestJob<std::optional<launch::Doubt>> doubting_;
};

}  // namespace wb::workbook
