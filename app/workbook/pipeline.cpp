#include "workbook/pipeline.hpp"

#include "workbook/captured.hpp"
#include "workbook/examples.hpp"

namespace wb::workbook {

namespace {

constexpr std::chrono::milliseconds kPauseInTyping{400}, kPauseInDragging{25};

// What follows from a large launch is let go early, since it would keep one more trace alive.
bool is_large(const Outcome& outcome) {
    uint64_t cells = 0;
    for (const analysis::Coverage& coverage : outcome.traced.coverage) cells += coverage.cells;
    return outcome.launch.shape.threads() > kTeachingThreads || cells > 1 << 20;
}

}  // namespace

Pipeline::Pipeline(const std::function<void()>& wake)
    : building_(wake), judging_(wake), launching_(wake), reviewing_(wake), probing_(wake), on_gpu_(wake) {
    probing_.submit([this](const std::stop_token&) { return gpu_.device(); });
}

void Pipeline::request(const Setup& setup) {
    const bool same_code = (build_ || building_.busy()) && setup.source == setup_.source &&
                           setup.kernel == setup_.kernel && setup.captured == setup_.captured;
    if (same_code && setup == setup_) return;
    setup_ = setup;
    if (!same_code) {
        build_ = setup.captured ? setup.captured->build : prebuilt(setup.source);
        launching_.submit({});
        judging_.submit({});
        if (build_)
            building_.submit({});
        else
            building_.submit([this, setup](const std::stop_token& cancel) {
                return build(compiler_, setup.source, setup.kernel, cancel);
            });
    }
    if (build_) launch();
}

void Pipeline::launch_again() {
    if (build_) launch();
}

void Pipeline::clear() {
    building_.submit({});
    judging_.submit({});
    launching_.submit({});
    reviewing_.submit({});
    on_gpu_.submit({});
    build_.reset();
    outcome_.reset();
    last_good_.reset();
    review_.reset();
    gpu_outcome_.reset();
}

void Pipeline::launch() {
    reviewing_.submit({});
    on_gpu_.submit({});
    if (gpu_outcome_ && is_large(*gpu_outcome_->of)) gpu_outcome_.reset();
    launching_.submit([this, built = build_, setup = setup_](const std::stop_token& cancel) {
        const std::scoped_lock lock(filling_);
        return launcher_.launch(built, setup, cancel);
    });
}

void Pipeline::review_last_good() {
    reviewing_.submit([this, outcome = last_good_](const std::stop_token& cancel) -> ReviewPointer {
        try {
            return pause(kPauseInDragging, cancel) ? reviewer_.review(outcome, cancel) : nullptr;
        } catch (const std::bad_alloc&) {
            return nullptr;
        }
    });
}

void Pipeline::launch_on_device() {
    if (!device_ || !device_->usable() || !last_good_) return;
    on_gpu_.submit([this, outcome = last_good_](const std::stop_token& cancel) -> std::shared_ptr<const GpuOutcome> {
        if (is_large(*outcome) && !pause(kPauseInDragging, cancel)) return nullptr;
        std::unique_lock lock(filling_, std::defer_lock);
        const auto made = launcher_.spare().share(launch_on_gpu(gpu_, outcome, cancel, [&] {
            lock.lock();
            return launcher_.spare().take();
        }));
        return cancel.stop_requested() ? nullptr : made;
    });
}

void Pipeline::update(std::chrono::milliseconds patience) {
    if (const auto built = building_.take()) {
        build_ = *built;
        judging_.submit([drawn = build_](const std::stop_token& cancel) {
            return drawn->module && pause(kPauseInTyping, cancel) ? judged(drawn, cancel) : drawn;
        });
        launch();
    }
    if (const auto verdict = judging_.take(); verdict && *verdict != build_) {
        build_ = *verdict;
        launch();
    }
    if (const auto launched = launching_.take(patience)) {
        outcome_ = *launched;
        if (outcome_->ran()) {
            last_good_ = outcome_;
            if (review_ && is_large(*review_->of)) review_.reset();  // or it stands in until the next comes
            gpu_outcome_.reset();
        }
        if (!gpu_outcome_) launch_on_device();
        if (last_good_ && (!review_ || review_->of != last_good_)) review_last_good();
    }
    if (const auto reviewed = reviewing_.take(); reviewed && *reviewed) review_ = *reviewed;
    if (auto found = probing_.take()) {
        device_ = std::move(found);
        launch_on_device();
    }
    if (const auto repeated = on_gpu_.take()) gpu_outcome_ = *repeated;
}

}  // namespace wb::workbook
