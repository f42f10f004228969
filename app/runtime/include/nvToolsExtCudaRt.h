/* Older programs include NVTX by this name. Without a profiler its calls do nothing, and they need no library. */
#pragma once

#include <nvtx3/nvToolsExtCudaRt.h>
