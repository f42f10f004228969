// Keeps the results in step with a setup, in the background: compile and launch on the CPU engine; and then
// review the launch, repeat it on the GPU, and let nvcc judge the source.
// Each stage is redone only when its input changes, so new dimensions never wait for a compiler.
// All calls come from one thread, and none of them waits for a stage unless it is told to.
#pragma once

#include "workbook/background.hpp"
#include "workbook/on_gpu.hpp"
#include "workbook/review.hpp"

namespace wb::workbook {

class Pipeline {
public:
    // `wake` is called, from any thread, when `update` has something to take in.
    explicit Pipeline(const std::function<void()>& wake);

    void request(const Setup& setup);
    void launch_again();  // so that the results are worded in the language of the moment
    void clear();         // forgets every result
    // Takes in what has finished. It gives the CPU engine `patience`, so that a quick launch is in the very next frame.
    void update(std::chrono::milliseconds patience = {});
    bool busy() const { return building_.busy() || launching_.busy(); }
    bool settled() const {
        return !busy() && !probing_.busy() && !on_gpu_.busy() && !judging_.busy() && !reviewing_.busy();
    }

    const OutcomePointer& outcome() const { return outcome_; }      // null until the first arrives
    const OutcomePointer& last_good() const { return last_good_; }  // the latest that ran
    // The latest, which may still be of an earlier launch than `last_good`; null until the first arrives.
    const ReviewPointer& review() const { return review_; }
    // Of `last_good`, which must be there: the review's, once it has come.
    const std::vector<analysis::Finding>& findings() const {
        return review_ && review_->of == last_good_ ? review_->findings : last_good_->findings;
    }
    // Of `last_good`; null while there is none.
    const std::shared_ptr<const GpuOutcome>& gpu_outcome() const { return gpu_outcome_; }
    const std::optional<gpu::Device>& device() const { return device_; }  // nothing until it is known

private:
    void launch();
    void launch_on_device();
    void review_last_good();

    Setup setup_;
    BuildPointer build_;
    OutcomePointer outcome_, last_good_;
    std::shared_ptr<const GpuOutcome> gpu_outcome_;
    std::optional<gpu::Device> device_;
    ReviewPointer review_;

    // Each of these belongs to the thread below that uses it, and must outlive it.
    compile::Compiler compiler_;
    Launcher launcher_;
    Reviewer reviewer_;
    gpu::Engine gpu_;
    std::mutex filling_;  // held by whichever engine is filling the spare trace, so that no third is needed

    Background<BuildPointer> building_, judging_;
    Background<OutcomePointer> launching_;
    Background<ReviewPointer> reviewing_;
    Background<gpu::Device> probing_;
    Background<std::shared_ptr<const GpuOutcome>> on_gpu_;
};

}  // namespace wb::workbook
