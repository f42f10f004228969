// bfloat16. Before sm_90 NVIDIA's compiler works round missing instructions. The CPU engine has them on every
// architecture, so they are used as they are.
#pragma once
#ifndef __WB_NO_HALF
#include <cuda_fp16.h>
#endif
#include "warpbook-hide-macros.h"

#define __WB_T __nv_bfloat16
#define __WB_T2 __nv_bfloat162
#define __WB_RAW __nv_bfloat16_raw
#define __WB_RAW2 __nv_bfloat162_raw
#define __WB_NAME(before, after) before##bfloat16##after
#define __WB_TYPE ".bf16"
#if __CUDA_ARCH__ >= 900
#define __WB_MAY_FUSE ""
#else
#define __WB_MAY_FUSE ".rn"
#endif
#define __WB_HAS_FMA (__CUDA_ARCH__ >= 800)
#define __WB_OWN_MEMBERS __WB_BOTH explicit __nv_bfloat16(const __half& x);
struct __half;
#include "core/narrow_floats.h"

#ifndef __WB_NO_HALF
__WB_BOTH __half::__half(const __nv_bfloat16& x) : __half((float)x) {}
__WB_BOTH __nv_bfloat16::__nv_bfloat16(const __half& x) : __nv_bfloat16((float)x) {}
#endif
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
__WB_BOTH __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }
#include "warpbook-restore-macros.h"

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
