// Complex numbers, as pairs of floats or doubles.
#pragma once
#include "warpbook-hide-macros.h"
#include "core/mathematics.h"
#include "core/vectors.h"

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// Division scales both numbers first, so that the squares neither overflow nor vanish.
#define __WB_COMPLEX(C, T, f) \
    __WB_BOTH C make_##C(T real, T imaginary) { return {real, imaginary}; } \
    __WB_BOTH T cuCreal##f(C a) { return a.x; } \
    __WB_BOTH T cuCimag##f(C a) { return a.y; } \
    __WB_BOTH T cuCabs##f(C a) { return hypot(a.x, a.y); } \
    __WB_BOTH C cuConj##f(C a) { return {a.x, -a.y}; } \
    __WB_BOTH C cuCadd##f(C a, C b) { return {a.x + b.x, a.y + b.y}; } \
    __WB_BOTH C cuCsub##f(C a, C b) { return {a.x - b.x, a.y - b.y}; } \
    __WB_BOTH C cuCmul##f(C a, C b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
    __WB_BOTH C cuCfma##f(C a, C b, C c) { return cuCadd##f(cuCmul##f(a, b), c); } \
    __WB_BOTH C cuCdiv##f(C a, C b) { \
        const T scale = 1 / (fabs(b.x) + fabs(b.y)); \
        const C mirrored{b.x * scale, -b.y * scale}, above = cuCmul##f({a.x * scale, a.y * scale}, mirrored); \
        const T below = mirrored.x * mirrored.x + mirrored.y * mirrored.y; \
        return {above.x / below, above.y / below}; \
    }
__WB_COMPLEX(cuFloatComplex, float, f)
__WB_COMPLEX(cuDoubleComplex, double, )
__WB_BOTH cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
__WB_BOTH cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex a) { return {a.x, a.y}; }
__WB_BOTH cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return {(float)a.x, (float)a.y}; }
#include "warpbook-restore-macros.h"
