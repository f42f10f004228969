// NVRTC, in the worker process warpbook-nvrtc.
#pragma once

#include "compile/compiler.hpp"
#include "platform/worker.hpp"

namespace wb::compile {

// One call at a time.
class Nvrtc {
public:
    Nvrtc();

    // Throws platform::ProcessError.
    CompileResult to_ptx(const CompileRequest& request, const std::stop_token& cancel = {});

private:
    platform::WorkerProcess worker_;
};

}  // namespace wb::compile
