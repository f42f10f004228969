// cuBLAS in both precisions. The numbers are small and whole, so every order of adding gives the same result.
#include <cublas_v2.h>
#include "check.h"

#define BLAS(call) if (cublasStatus_t status = (call)) printf("line %d: %s\n", __LINE__, cublasGetStatusName(status))
const int kSize = 2048;

#define ROUTINES(T, S, s)                                                                                        \
    {                                                                                                            \
        T host[kSize], *a, *b, *c, two = 2, three = 3, zero = 0, result;                                         \
        int index;                                                                                               \
        auto show = [&](const char* name, T* from) {                                                             \
            BLAS(cublasGetVector(kSize, sizeof(T), from, 1, host, 1));                                           \
            double sum = 0;                                                                                      \
            for (int i = 0; i < kSize; ++i) sum += (double)host[i] * (i % 31 + 1);                               \
            printf(#S "%s %.0f\n", name, sum);                                                                   \
        };                                                                                                       \
        for (T** each : {&a, &b, &c}) {                                                                          \
            for (int i = 0; i < kSize; ++i) host[i] = (i * i + (each == &a ? 3 : 5) * i) % 11 - 4;               \
            CHECK(cudaMalloc(each, sizeof host));                                                                \
            BLAS(cublasSetVector(kSize, sizeof(T), host, 1, *each, 1));                                          \
        }                                                                                                        \
        BLAS(cublasSetMatrix(5, 7, sizeof(T), host + 3, 9, a, 6));                                               \
        BLAS(cublasSetVectorAsync(20, sizeof(T), host, 3, a + 100, 2, stream));                                  \
        show("set", a);                                                                                          \
        BLAS(cublasGetMatrixAsync(2, 2, sizeof(T), a, 6, host, 3, stream));                                      \
        CHECK(cudaStreamSynchronize(stream));                                                                    \
        printf(#S "get %g %g %g %g\n", host[0], host[1], host[3], host[4]);                                      \
        BLAS(cublas##S##axpy(handle, 1000, &two, a, 1, c, 1));                                                   \
        BLAS(cublas##S##axpy(handle, 300, &three, a, -2, c, 3));                                                 \
        BLAS(cublas##S##scal(handle, 100, &two, c, 7));                                                          \
        BLAS(cublas##S##copy(handle, 50, a, 2, c + 1500, -1));                                                   \
        BLAS(cublas##S##swap(handle, 40, b, 1, c + 1600, 2));                                                    \
        show("axpy", c);                                                                                         \
        BLAS(cublas##S##dot(handle, 600, a, 3, c, -1, &result));                                                 \
        printf(#S "dot %g\n", result);                                                                           \
        BLAS(cublas##S##nrm2(handle, 1000, c, 2, &result));                                                      \
        printf(#S "nrm2 %.3f\n", result);                                                                        \
        BLAS(cublas##S##asum(handle, kSize, c, 1, &result));                                                     \
        printf(#S "asum %g\n", result);                                                                          \
        BLAS(cublasI##s##amax(handle, 1000, c, 2, &index));                                                      \
        printf(#S "amax %d\n", index);                                                                           \
        BLAS(cublasI##s##amin(handle, 1000, c + 1, 1, &index));                                                  \
        printf(#S "amin %d\n", index);                                                                           \
        for (cublasOperation_t first : {CUBLAS_OP_N, CUBLAS_OP_T}) {                                             \
            BLAS(cublas##S##gemv(handle, first, 33, 21, &two, a, 40, b, 2, &three, c, -1));                      \
            show("gemv", c);                                                                                     \
            for (cublasOperation_t second : {CUBLAS_OP_N, CUBLAS_OP_C}) {                                        \
                BLAS(cublas##S##gemm(handle, first, second, 37, 19, 26, &two, a, 41, b, 30,                      \
                                     second ? &three : &zero, c, 39));                                           \
                show("gemm", c);                                                                                 \
            }                                                                                                    \
        }                                                                                                        \
        BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));                                          \
        BLAS(cublas##S##dot(handle, 10, a, 1, b, 1, b + 2000));                                                  \
        BLAS(cublas##S##axpy(handle, 500, b + 2000, a, 1, c, 1));                                                \
        BLAS(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));                                            \
        show("on the device", c);                                                                                \
        for (T* each : {a, b, c}) CHECK(cudaFree(each));                                                         \
    }

int main() {
    cublasHandle_t handle;
    cudaStream_t stream, found;
    cublasMath_t math;
    CHECK(cudaStreamCreate(&stream));
    BLAS(cublasCreate(&handle));
    BLAS(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
    BLAS(cublasGetMathMode(handle, &math));
    ROUTINES(float, S, s)
    BLAS(cublasSetStream(handle, stream));
    BLAS(cublasGetStream(handle, &found));
    printf("math %d, same stream %d\n", math, found == stream);
    ROUTINES(double, D, d)
    for (int status : {0, 1, 2, 3, 7, 8, 11, 13, 14, 15, 16})
        printf("%s: %s\n", cublasGetStatusName((cublasStatus_t)status), cublasGetStatusString((cublasStatus_t)status));

    // Destroying the handle waits for the device.
    float *managed, two = 2;
    CHECK(cudaMallocManaged(&managed, sizeof *managed));
    *managed = 21;
    BLAS(cublasSscal(handle, 1, &two, managed, 1));
    BLAS(cublasDestroy(handle));
    printf("%g\n", *managed);
}
