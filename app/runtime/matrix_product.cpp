#include "runtime/matrix_product.hpp"

#include <array>

#include "platform/parallel.hpp"
#include "this_platform/simd.hpp"

namespace wb::runtime {
namespace {

// A tile of the result fills twelve of AVX2's sixteen registers.
template <class T>
constexpr size_t kTileRows = 64 / sizeof(T);
constexpr size_t kTileColumns = 6;

template <class T>
using Tile = std::array<std::array<T, kTileRows<T>>, kTileColumns>;

// Cuts `count` rows of A, or columns of B, into strips that are each read straight through. The last is filled with
// zeros.
template <class T>
std::vector<T> in_strips(std::span<const T> values, size_t count, size_t k, size_t width, bool k_runs_first) {
    std::vector<T> strips((count + width - 1) / width * width * k);
    for (size_t first = 0; first < count; first += width)
        for (size_t step = 0; step < k; ++step)
            for (size_t i = first; i < std::min(count, first + width); ++i)
                strips[first * k + step * width + i - first] = values[k_runs_first ? i * k + step : step * count + i];
    return strips;
}

template <class T>
Tile<T> multiply_strips(const T* rows, const T* columns, size_t k) {
    Tile<T> sums{};
    for (size_t step = 0; step < k; ++step, rows += kTileRows<T>, columns += kTileColumns) {
#pragma GCC unroll 6
        for (size_t column = 0; column < kTileColumns; ++column) {
#pragma GCC unroll 1  // which leaves this loop to the vectoriser
            for (size_t row = 0; row < kTileRows<T>; ++row)
                sums[column][row] = std::fma(rows[row], columns[column], sums[column][row]);
        }
    }
    return sums;
}

template <class T>
[[gnu::flatten, WARPBOOK_AVX2]] Tile<T> multiply_strips_with_avx2(const T* rows, const T* columns, size_t k) {
    return multiply_strips(rows, columns, k);
}

}  // namespace

template <class T>
std::vector<T> matrix_product(Factor<T> a, Factor<T> b, size_t m, size_t n, size_t k) {
    const std::vector<T> rows = in_strips(a.values, m, k, kTileRows<T>, a.transposed),
                         columns = in_strips(b.values, n, k, kTileColumns, !b.transposed);
    const auto multiply = simd::has_avx2() ? multiply_strips_with_avx2<T> : multiply_strips<T>;
    std::vector<T> product(m * n);
    platform::in_parallel((m + kTileRows<T> - 1) / kTileRows<T>, [&](size_t strip) {
        const size_t top = strip * kTileRows<T>;
        for (size_t left = 0; left < n; left += kTileColumns) {
            const Tile<T> tile = multiply(&rows[top * k], &columns[left * k], k);
            for (size_t column = left; column < std::min(n, left + kTileColumns); ++column)
                std::copy_n(tile[column - left].begin(), std::min(kTileRows<T>, m - top), &product[column * m + top]);
        }
    });
    return product;
}

template std::vector<float> matrix_product(Factor<float>, Factor<float>, size_t, size_t, size_t);
template std::vector<double> matrix_product(Factor<double>, Factor<double>, size_t, size_t, size_t);

}  // namespace wb::runtime
