// CUDA's keywords and predefined macros, and the prelude's own ways to declare a function.
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#define CUDART_VERSION 13000
#define CUDA_VERSION 13000
// Code that asks which compiler it has must choose what it would with nvcc.
#undef __clang__
#undef __CUDA__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
// clang has managed variables only for HIP. To a kernel, one is a __device__ variable.
#define __managed__ __attribute__((device))
#define __grid_constant__ __attribute__((grid_constant))
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__ __inline__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(registers)
// clang/source_host_code.cpp writes this over the keyword, where a kernel's explicit instance lacks __global__.
#define __WB_TPL template __global__

// With no line information of its own, an inlined function's instructions belong to the learner's line that called it.
#define __WB_INLINE inline __attribute__((always_inline, nodebug))
#define __WB_DEVICE inline __attribute__((device, always_inline, nodebug))
#define __WB_BOTH inline __attribute__((host, device, always_inline, nodebug))
#define __WB_LAMBDA __attribute__((always_inline, nodebug))

// A function that is one PTX instruction. Each type is followed by the letter for its kind of register.
#define __WB_PTX_1(name, code, R, r, A, a) \
    __WB_DEVICE R name(A x) { R v; asm(code " %0, %1;" : "=" #r(v) : #a(x)); return v; }
#define __WB_PTX_2(name, code, R, r, A, a) \
    __WB_DEVICE R name(A x, A y) { R v; asm(code " %0, %1, %2;" : "=" #r(v) : #a(x), #a(y)); return v; }
#define __WB_PTX_3(name, code, R, r, A, a) \
    __WB_DEVICE R name(A x, A y, R z) { R v; asm(code " %0, %1, %2, %3;" : "=" #r(v) : #a(x), #a(y), #r(z)); return v; }

// Gives the macro M each rounding mode as CUDA spells it and as PTX does.
#define __WB_EACH_ROUNDING(M, ...) \
    M(rn, "rn", __VA_ARGS__) M(rz, "rz", __VA_ARGS__) M(ru, "rp", __VA_ARGS__) M(rd, "rm", __VA_ARGS__)

// nvcc accepts these. An array of variable length in device code has an error of its own.
#pragma clang diagnostic ignored "-Wvla-cxx-extension"
#pragma clang diagnostic warning "-Wc++11-narrowing"
#pragma clang diagnostic warning "-Wregister"

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long ssize_t;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
#define NULL __null
#define offsetof(type, member) __builtin_offsetof(type, member)

namespace std {
using ::ptrdiff_t, ::size_t;
using nullptr_t = decltype(nullptr);
}

namespace __wb {
template <bool, class T = void> struct only_if {};
template <class T> struct only_if<true, T> { typedef T type; };
}
