// cuBLAS's gemv and gemm, for float or double.
#pragma once

#include "runtime/blas_vectors.hpp"
#include "runtime/matrix_product.hpp"

namespace wb::runtime::blas {

// Gives `result` alpha times `products()`, plus beta times what it held. What a factor of 0 multiplies is not read.
template <class T>
void scale_and_add(Call& call, const Operand& result, T alpha, T beta, auto products) {
    if (alpha == 0 && beta == 1) return;
    call.require_room(result);
    std::vector<T> values = alpha != 0 ? products() : std::vector<T>(result.count());
    for (T& value : values) value *= alpha;
    if (beta != 0) {
        const std::vector<T> held = call.read<T>(result);
        for (size_t i = 0; i < values.size(); ++i) values[i] = std::fma(beta, held[i], values[i]);
    }
    call.write(result, std::move(values));
}

inline bool is_operation(cublasOperation_t operation) { return static_cast<unsigned>(operation) <= CUBLAS_OP_C; }

// The documentation forbids more than a short leading dimension, but the library gives a status only for that.
template <class T>
cublasStatus_t gemv(Entry entry, cublasOperation_t trans, int m, int n, const T* alpha, const T* a, int lda, const T* x,
                    int incx, const T* beta, T* y, int incy) {
    return compute(entry, {sizeof(T), fmt::format("m = {}, n = {}", m, n)}, [&](Call& call) {
        if (lda < m) return call.refuse_leading_dimension("lda", lda, m);
        if (!is_operation(trans)) return call.refuse_value("trans", trans, CUBLAS_STATUS_SUCCESS);
        if (m < 0 || n < 0) return call.refuse_value(m < 0 ? "m" : "n", m < 0 ? m : n, CUBLAS_STATUS_SUCCESS);
        if (incx == 0 || incy == 0) return call.refuse_value(incx == 0 ? "incx" : "incy", 0, CUBLAS_STATUS_SUCCESS);
        if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
        const bool plain = trans == CUBLAS_OP_N;
        const Operand result = vector("y", y, plain ? m : n, incy);
        const T factor = call.scalar("alpha", alpha);
        scale_and_add(call, result, factor, call.scalar("beta", beta), [&] {
            const std::vector<T> matrix = call.read<T>({"A", a, m, n, lda}),
                                 given = call.read<T>(vector("x", x, plain ? n : m, incx));
            std::vector<Wider<T>> sums(result.count());
            for (size_t column = 0, rows = static_cast<size_t>(m); column < static_cast<size_t>(n); ++column)
                for (size_t row = 0; row < rows; ++row)
                    sums[plain ? row : column] += Wider<T>{matrix[column * rows + row]} * given[plain ? column : row];
            return std::vector<T>(sums.begin(), sums.end());
        });
        return CUBLAS_STATUS_SUCCESS;
    });
}

template <class T>
cublasStatus_t gemm(Entry entry, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,
                    const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc) {
    return compute(entry, {sizeof(T), fmt::format("m = {}, n = {}, k = {}", m, n, k)}, [&](Call& call) {
        const bool plain_a = transa == CUBLAS_OP_N, plain_b = transb == CUBLAS_OP_N;
        const Operand left{"A", a, plain_a ? m : k, plain_a ? k : m, lda},
            right{"B", b, plain_b ? k : n, plain_b ? n : k, ldb}, result{"C", c, m, n, ldc};
        // The parameters are numbered as in Fortran's BLAS, which has no handle.
        const auto illegal = [](int parameter, cublasStatus_t status) {
            std::printf(" ** On entry to %cGEMM  parameter number %d had an illegal value\n",
                        sizeof(T) == 4 ? 'S' : 'D', parameter);
            return status;
        };
        if (!is_operation(transa)) return illegal(1, call.refuse_value("transa", transa));
        if (!is_operation(transb)) return illegal(2, call.refuse_value("transb", transb));
        for (const auto& [parameter, name, size] : {std::tuple(3, "m", m), {4, "n", n}, {5, "k", k}})
            if (size < 0) return illegal(parameter, call.refuse_value(name, size));
        for (const auto& [parameter, name, matrix] :
             {std::tuple(8, "lda", left), {10, "ldb", right}, {13, "ldc", result}})
            if (const int64_t least = std::max<int64_t>(matrix.rows, 1); matrix.stride < least)
                return illegal(parameter, call.refuse_leading_dimension(name, matrix.stride, least));
        if (m == 0 || n == 0) return CUBLAS_STATUS_SUCCESS;
        if (alpha == nullptr || beta == nullptr) return call.refuse_null(alpha == nullptr ? "alpha" : "beta");
        const T factor = k == 0 ? 0 : call.scalar("alpha", alpha);
        if (factor != 0 && (a == nullptr || b == nullptr)) return call.refuse_null(a == nullptr ? "A" : "B");
        if (c == nullptr) return call.refuse_null("C");
        scale_and_add(call, result, factor, call.scalar("beta", beta), [&] {
            const std::vector<T> first = call.read<T>(left), second = call.read<T>(right);
            return matrix_product<T>({first, !plain_a}, {second, !plain_b}, static_cast<size_t>(m),
                                     static_cast<size_t>(n), static_cast<size_t>(k));
        });
        return CUBLAS_STATUS_SUCCESS;
    });
}

}  // namespace wb::runtime::blas
