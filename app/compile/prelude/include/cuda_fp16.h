// Half precision.
#pragma once
#include "warpbook-hide-macros.h"

#define __WB_T __half
#define __WB_T2 __half2
#define __WB_RAW __half_raw
#define __WB_RAW2 __half2_raw
#define __WB_NAME(before, after) before##half##after
#define __WB_TYPE ".f16"
#define __WB_MAY_FUSE ""
#define __WB_HAS_FMA 1
#define __WB_OWN_MEMBERS __WB_BOTH explicit __half(const __nv_bfloat16& x);
struct __nv_bfloat16;
#include "core/narrow_floats.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
__WB_BOTH __half2 __half2half2(__half a) { return {a, a}; }
#include "warpbook-restore-macros.h"

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
