// cuBLAS's routines of level 1, for float or double. With no elements they do nothing, and succeed.
#pragma once

#include <fmt/format.h>

#include <cmath>

#include "runtime/blas_call.hpp"

namespace wb::runtime::blas {

// A GPU adds in a tree, which loses far less than one long sum in the same precision would.
template <class T>
using Wider = std::conditional_t<std::is_same_v<T, float>, double, long double>;

template <class T>
cublasStatus_t on_vectors(Entry entry, int n, const std::function<void(Call&)>& body) {
    return compute(entry, {sizeof(T), fmt::format("n = {}", n)}, [&](Call& call) {
        if (n > 0) body(call);
        return CUBLAS_STATUS_SUCCESS;
    });
}

template <class T, class Result>
cublasStatus_t reduce(Entry entry, int n, bool has_elements, Result* result, auto body) {
    return compute(entry, {sizeof(T), fmt::format("n = {}", n), true}, [&](Call& call) {
        return call.answer(result, n > 0 && has_elements ? static_cast<Result>(body(call)) : Result{});
    });
}

template <class T>
cublasStatus_t axpy(Entry entry, int n, const T* alpha, const T* x, int incx, T* y, int incy) {
    return on_vectors<T>(entry, n, [&](Call& call) {
        const T factor = call.scalar("alpha", alpha);
        if (factor == 0) return;
        const std::vector<T> added = call.read<T>(vector("x", x, n, incx));
        std::vector<T> sums = call.read<T>(vector("y", y, n, incy));
        for (size_t i = 0; i < sums.size(); ++i) sums[i] = std::fma(factor, added[i], sums[i]);
        call.write(vector("y", y, n, incy), std::move(sums));
    });
}

template <class T>
cublasStatus_t scal(Entry entry, int n, const T* alpha, T* x, int incx) {
    return on_vectors<T>(entry, n, [&](Call& call) {
        if (incx <= 0) return;
        const T factor = call.scalar("alpha", alpha);
        std::vector<T> values = call.read<T>(vector("x", x, n, incx));
        for (T& value : values) value *= factor;
        call.write(vector("x", x, n, incx), std::move(values));
    });
}

template <class T>
cublasStatus_t copy(Entry entry, int n, const T* x, int incx, T* y, int incy) {
    return on_vectors<T>(
        entry, n, [&](Call& call) { call.write(vector("y", y, n, incy), call.read<T>(vector("x", x, n, incx))); });
}

template <class T>
cublasStatus_t swap(Entry entry, int n, T* x, int incx, T* y, int incy) {
    return on_vectors<T>(entry, n, [&](Call& call) {
        std::vector<T> first = call.read<T>(vector("x", x, n, incx));
        call.write(vector("x", x, n, incx), call.read<T>(vector("y", y, n, incy)));
        call.write(vector("y", y, n, incy), std::move(first));
    });
}

template <class T>
cublasStatus_t dot(Entry entry, int n, const T* x, int incx, const T* y, int incy, T* result) {
    return reduce<T>(entry, n, true, result, [&](Call& call) {
        const std::vector<T> first = call.read<T>(vector("x", x, n, incx)),
                             second = call.read<T>(vector("y", y, n, incy));
        Wider<T> sum = 0;
        for (size_t i = 0; i < first.size(); ++i) sum += Wider<T>{first[i]} * second[i];
        return sum;
    });
}

template <class T>
cublasStatus_t nrm2(Entry entry, int n, const T* x, int incx, T* result) {
    return reduce<T>(entry, n, incx > 0, result, [&](Call& call) {
        Wider<T> sum = 0;
        for (const Wider<T> value : call.read<T>(vector("x", x, n, incx))) sum += value * value;
        return std::sqrt(sum);
    });
}

template <class T>
cublasStatus_t asum(Entry entry, int n, const T* x, int incx, T* result) {
    return reduce<T>(entry, n, incx > 0, result, [&](Call& call) {
        Wider<T> sum = 0;
        for (const T value : call.read<T>(vector("x", x, n, incx))) sum += std::abs(value);
        return sum;
    });
}

// The first of the elements whose magnitude comes first in `order`, counted from 1 as in Fortran.
template <class T>
cublasStatus_t find_extreme(Entry entry, int n, const T* x, int incx, int* result, auto order) {
    return reduce<T>(entry, n, incx > 0, result, [&](Call& call) {
        const std::vector<T> values = call.read<T>(vector("x", x, n, incx));
        return std::ranges::min_element(values, order, [](T value) { return std::abs(value); }) - values.begin() + 1;
    });
}
template <class T>
cublasStatus_t amax(Entry entry, int n, const T* x, int incx, int* result) {
    return find_extreme(entry, n, x, incx, result, std::greater());
}
template <class T>
cublasStatus_t amin(Entry entry, int n, const T* x, int incx, int* result) {
    return find_extreme(entry, n, x, incx, result, std::less());
}

}  // namespace wb::runtime::blas
