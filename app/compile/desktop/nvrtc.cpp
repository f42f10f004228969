#include "compile/desktop/nvrtc.hpp"

#include "compile/desktop/toolchain.hpp"
#include "platform/system.hpp"
#include "text/text.hpp"
#include "trace/limits.hpp"
#include "trace/serialize.hpp"

namespace wb::compile {
namespace {

// With no question to read, the worker ends at once.
void require_nvrtc() {
    const std::filesystem::path worker = platform::program_path("warpbook-nvrtc");
    if (!std::filesystem::exists(worker) || platform::run_tool({worker}).status != 0)
        throw platform::ProcessError(
            tr("No CUDA compiler is installed, so only the built-in kernels and the lessons that are answered by "
               "clicking can run."));
}

}  // namespace

Nvrtc::Nvrtc() : worker_(platform::program_path("warpbook-nvrtc"), platform::WorkerProcess::WhenCancelled::Killed) {}

CompileResult Nvrtc::to_ptx(const CompileRequest& request, const std::stop_token& cancel) {
    // Cancelling kills the worker, and starting another takes longer than most compilations do.
    const platform::ProcessLimits process_limits{std::chrono::seconds(limits::kNvrtcSeconds), cancel,
                                                 std::chrono::seconds(1)};
    // A worker that dies may have been killed for no fault of this code, so a second one is asked.
    for (bool first = true;; first = false) {
        CompileResult result;
        try {
            worker_.ask(platform::to_message(request), process_limits, [&](auto& answer) { answer(result); });
        } catch (const platform::TimedOut&) {
            refuse_as_too_slow(limits::kNvrtcSeconds);
        } catch (const platform::ProcessError&) {
            if (!cancel.stop_requested()) require_nvrtc();
            if (cancel.stop_requested() || !first) throw;
            continue;
        }
        if (!result.ok) require_finished("NVRTC", result.log);
        return result;
    }
}

}  // namespace wb::compile
