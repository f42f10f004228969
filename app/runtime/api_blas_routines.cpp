// cuBLAS's names for the routines, in single and double precision.
#include "runtime/blas_matrices.hpp"
#include "runtime/blas_vectors.hpp"

namespace blas = wb::runtime::blas;

cublasStatus_t cublasSaxpy(cublasHandle_t handle, int n, const float* alpha, const float* x, int incx, float* y,
                           int incy) {
    return blas::axpy({"cublasSaxpy", handle}, n, alpha, x, incx, y, incy);
}
cublasStatus_t cublasDaxpy(cublasHandle_t handle, int n, const double* alpha, const double* x, int incx, double* y,
                           int incy) {
    return blas::axpy({"cublasDaxpy", handle}, n, alpha, x, incx, y, incy);
}
cublasStatus_t cublasSscal(cublasHandle_t handle, int n, const float* alpha, float* x, int incx) {
    return blas::scal({"cublasSscal", handle}, n, alpha, x, incx);
}
cublasStatus_t cublasDscal(cublasHandle_t handle, int n, const double* alpha, double* x, int incx) {
    return blas::scal({"cublasDscal", handle}, n, alpha, x, incx);
}
cublasStatus_t cublasScopy(cublasHandle_t handle, int n, const float* x, int incx, float* y, int incy) {
    return blas::copy({"cublasScopy", handle}, n, x, incx, y, incy);
}
cublasStatus_t cublasDcopy(cublasHandle_t handle, int n, const double* x, int incx, double* y, int incy) {
    return blas::copy({"cublasDcopy", handle}, n, x, incx, y, incy);
}
cublasStatus_t cublasSswap(cublasHandle_t handle, int n, float* x, int incx, float* y, int incy) {
    return blas::swap({"cublasSswap", handle}, n, x, incx, y, incy);
}
cublasStatus_t cublasDswap(cublasHandle_t handle, int n, double* x, int incx, double* y, int incy) {
    return blas::swap({"cublasDswap", handle}, n, x, incx, y, incy);
}
cublasStatus_t cublasSdot(cublasHandle_t handle, int n, const float* x, int incx, const float* y, int incy,
                          float* result) {
    return blas::dot({"cublasSdot", handle}, n, x, incx, y, incy, result);
}
cublasStatus_t cublasDdot(cublasHandle_t handle, int n, const double* x, int incx, const double* y, int incy,
                          double* result) {
    return blas::dot({"cublasDdot", handle}, n, x, incx, y, incy, result);
}
cublasStatus_t cublasSnrm2(cublasHandle_t handle, int n, const float* x, int incx, float* result) {
    return blas::nrm2({"cublasSnrm2", handle}, n, x, incx, result);
}
cublasStatus_t cublasDnrm2(cublasHandle_t handle, int n, const double* x, int incx, double* result) {
    return blas::nrm2({"cublasDnrm2", handle}, n, x, incx, result);
}
cublasStatus_t cublasSasum(cublasHandle_t handle, int n, const float* x, int incx, float* result) {
    return blas::asum({"cublasSasum", handle}, n, x, incx, result);
}
cublasStatus_t cublasDasum(cublasHandle_t handle, int n, const double* x, int incx, double* result) {
    return blas::asum({"cublasDasum", handle}, n, x, incx, result);
}
cublasStatus_t cublasIsamax(cublasHandle_t handle, int n, const float* x, int incx, int* result) {
    return blas::amax({"cublasIsamax", handle}, n, x, incx, result);
}
cublasStatus_t cublasIdamax(cublasHandle_t handle, int n, const double* x, int incx, int* result) {
    return blas::amax({"cublasIdamax", handle}, n, x, incx, result);
}
cublasStatus_t cublasIsamin(cublasHandle_t handle, int n, const float* x, int incx, int* result) {
    return blas::amin({"cublasIsamin", handle}, n, x, incx, result);
}
cublasStatus_t cublasIdamin(cublasHandle_t handle, int n, const double* x, int incx, int* result) {
    return blas::amin({"cublasIdamin", handle}, n, x, incx, result);
}
cublasStatus_t cublasSgemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const float* alpha,
                           const float* a, int lda, const float* x, int incx, const float* beta, float* y, int incy) {
    return blas::gemv({"cublasSgemv", handle}, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
cublasStatus_t cublasDgemv(cublasHandle_t handle, cublasOperation_t trans, int m, int n, const double* alpha,
                           const double* a, int lda, const double* x, int incx, const double* beta, double* y,
                           int incy) {
    return blas::gemv({"cublasDgemv", handle}, trans, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           int k, const float* alpha, const float* a, int lda, const float* b, int ldb,
                           const float* beta, float* c, int ldc) {
    return blas::gemm({"cublasSgemm", handle}, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}
cublasStatus_t cublasDgemm(cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                           int k, const double* alpha, const double* a, int lda, const double* b, int ldb,
                           const double* beta, double* c, int ldc) {
    return blas::gemm({"cublasDgemm", handle}, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc);
}
