// Keeps the results in step with a launch configuration, in the background. It compiles and launches on the CPU engine.
// Then it makes the debug run, repeats the launch on the GPU, and lets nvcc check the source. Each stage is redone only
// when its input changes, the learner's headers included, so new dimensions never wait for a compiler. A stage that
// throws gives a result that says so. All calls come from one thread, and none of them waits for a stage unless it is
// told to.
#pragma once

#include "launch/debug_run.hpp"
#include "launch/gpu_launch.hpp"
#include "tasks/latest_job.hpp"

namespace wb::workbook {

class Pipeline {
public:
    // `wake` is called, from any thread, when `update` has something to take in.
    explicit Pipeline(const std::function<void()>& wake);

    // With `hold`, code that compiles is not launched until the next request, so that a launch can be chosen for it.
    void request(const launch::LaunchConfig& config, bool hold = false);
    launch::BuildPointer held_build() const { return holds_ && build_ && build_->module ? build_ : nullptr; }
    void compile_again();  // since a header may have changed
    void launch_again();   // so that the results are worded in the language of the moment
    void clear();          // forgets every result
    // Takes in what has finished. It gives the CPU engine `max_wait`, so that a quick launch is in the very next frame.
    void update(std::chrono::milliseconds max_wait = {});
    bool busy() const { return building_.busy() || launching_.busy() || held_build(); }
    bool settled() const {
        return !busy() && !probing_.busy() && !on_gpu_.busy() && !nvcc_checking_.busy() && !debugging_.busy();
    }

    const launch::LaunchResultPointer& result() const { return result_; }        // null until the first arrives
    const launch::LaunchResultPointer& last_good() const { return last_good_; }  // the latest that ran
    // The latest, which may still be of an earlier launch than `last_good`; null until the first arrives.
    const launch::DebugRunPointer& debug_run() const { return debug_run_; }
    const std::string& debug_error() const { return debug_error_; }  // why `last_good` has none, if it failed
    // Of `last_good`, which must be there: the debug run's, once it has come.
    const std::vector<analysis::Finding>& findings() const {
        return debug_run_ && debug_run_->of == last_good_ ? debug_run_->findings : last_good_->findings;
    }
    // Of `last_good`; null while there is none.
    const std::shared_ptr<const launch::GpuLaunchResult>& gpu_result() const { return gpu_result_; }
    const std::optional<gpu::Device>& device() const { return device_; }  // nothing until it is known

private:
    void launch();
    void take_build(launch::BuildPointer build);
    void take_launch(launch::LaunchResultPointer result);
    void fail(const std::string& error);
    void launch_on_device();
    void debug_last_good();

    std::function<void()> wake_;
    std::optional<tasks::FileWatch> headers_;
    launch::LaunchConfig config_;
    bool holds_ = false;
    launch::BuildPointer build_;
    launch::LaunchResultPointer result_, last_good_;
    std::shared_ptr<const launch::GpuLaunchResult> gpu_result_;
    std::optional<gpu::Device> device_;
    launch::DebugRunPointer debug_run_;
    std::string debug_error_;

    // Each of these belongs to the thread below that uses it, and must outlive it.
    compile::Compiler compiler_;
    launch::Launcher launcher_;
    launch::DebugRunner debug_runner_;
    gpu::Engine gpu_;
    std::mutex filling_;  // held by whichever engine is filling the spare trace, so that no third is needed

    tasks::LatestJob<launch::BuildPointer> building_, nvcc_checking_;
    tasks::LatestJob<launch::LaunchResultPointer> launching_;
    tasks::LatestJob<launch::DebugRunPointer> debugging_;
    tasks::LatestJob<gpu::Device> probing_;
    tasks::LatestJob<std::shared_ptr<const launch::GpuLaunchResult>> on_gpu_;
};

}  // namespace wb::workbook
