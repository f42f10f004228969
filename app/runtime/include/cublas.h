/* cuBLAS's older interface, which has no handle and passes scalars by value, in terms of the newer one. */
#pragma once

#ifdef CUBLAS_V2_H_
#error "A file cannot include both cublas.h and cublas_v2.h."
#endif
#include "cublas_v2.h"

typedef cublasStatus_t cublasStatus;

/* All of a program's files share these. */
__attribute__((weak)) cublasHandle_t warpbook_cublas_handle;
__attribute__((weak)) cublasStatus warpbook_cublas_error;

static inline cublasStatus cublasInit(void) {
    return warpbook_cublas_handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&warpbook_cublas_handle);
}
static inline cublasHandle_t warpbook_cublas(void) { return cublasInit(), warpbook_cublas_handle; }
static inline cublasStatus cublasShutdown(void) {
    const cublasStatus status = cublasDestroy(warpbook_cublas());
    return warpbook_cublas_handle = 0, status;
}
static inline cublasStatus cublasGetError(void) {
    const cublasStatus status = warpbook_cublas_error;
    return warpbook_cublas_error = CUBLAS_STATUS_SUCCESS, status;
}
static inline cublasStatus cublasAlloc(int n, int elemSize, void** pointer) {
    if (n <= 0 || elemSize <= 0) return CUBLAS_STATUS_INVALID_VALUE;
    return cudaMalloc(pointer, (size_t)n * elemSize) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS;
}
static inline cublasStatus cublasFree(void* pointer) {
    return cudaFree(pointer) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}
static inline cublasStatus cublasSetKernelStream(cudaStream_t stream) {
    return cublasSetStream(warpbook_cublas(), stream);
}
static inline cublasOperation_t warpbook_cublas_operation(char letter) {
    const int small = letter | ' ';
    return small == 'n' ? CUBLAS_OP_N : small == 't' ? CUBLAS_OP_T : small == 'c' ? CUBLAS_OP_C : CUBLAS_OP_CONJG;
}

#undef cublasSaxpy
#undef cublasDaxpy
#undef cublasSscal
#undef cublasDscal
#undef cublasScopy
#undef cublasDcopy
#undef cublasSswap
#undef cublasDswap
#undef cublasSdot
#undef cublasDdot
#undef cublasSnrm2
#undef cublasDnrm2
#undef cublasSasum
#undef cublasDasum
#undef cublasSgemv
#undef cublasDgemv
#undef cublasSgemm
#undef cublasDgemm
#undef cublasIsamax
#undef cublasIdamax
#undef cublasIsamin
#undef cublasIdamin

/* clang-format off */
#define WARPBOOK_DOES(name, parameters, ...) \
    static inline void name parameters { warpbook_cublas_error = name##_v2(warpbook_cublas(), __VA_ARGS__); }
#define WARPBOOK_GIVES(T, name, parameters, ...) \
    static inline T name parameters { \
        T result = 0; \
        return warpbook_cublas_error = name##_v2(warpbook_cublas(), __VA_ARGS__, &result), result; \
    }
#define WARPBOOK_ROUTINES(T, S, s) \
    WARPBOOK_DOES(cublas##S##axpy, (int n, T alpha, const T* x, int incx, T* y, int incy), n, &alpha, x, incx, y, incy) \
    WARPBOOK_DOES(cublas##S##scal, (int n, T alpha, T* x, int incx), n, &alpha, x, incx) \
    WARPBOOK_DOES(cublas##S##copy, (int n, const T* x, int incx, T* y, int incy), n, x, incx, y, incy) \
    WARPBOOK_DOES(cublas##S##swap, (int n, T* x, int incx, T* y, int incy), n, x, incx, y, incy) \
    WARPBOOK_GIVES(T, cublas##S##dot, (int n, const T* x, int incx, const T* y, int incy), n, x, incx, y, incy) \
    WARPBOOK_GIVES(T, cublas##S##nrm2, (int n, const T* x, int incx), n, x, incx) \
    WARPBOOK_GIVES(T, cublas##S##asum, (int n, const T* x, int incx), n, x, incx) \
    WARPBOOK_GIVES(int, cublasI##s##amax, (int n, const T* x, int incx), n, x, incx) \
    WARPBOOK_GIVES(int, cublasI##s##amin, (int n, const T* x, int incx), n, x, incx) \
    WARPBOOK_DOES(cublas##S##gemv, \
                  (char trans, int m, int n, T alpha, const T* A, int lda, const T* x, int incx, T beta, T* y, int incy), \
                  warpbook_cublas_operation(trans), m, n, &alpha, A, lda, x, incx, &beta, y, incy) \
    WARPBOOK_DOES(cublas##S##gemm, \
                  (char transa, char transb, int m, int n, int k, T alpha, const T* A, int lda, const T* B, int ldb, \
                   T beta, T* C, int ldc), \
                  warpbook_cublas_operation(transa), warpbook_cublas_operation(transb), m, n, k, &alpha, A, lda, B, ldb, \
                  &beta, C, ldc)
WARPBOOK_ROUTINES(float, S, s)
WARPBOOK_ROUTINES(double, D, d)
/* clang-format on */
