// The product of two dense matrices that are stored column by column.
#pragma once

#include <span>
#include <vector>

namespace wb::runtime {

template <class T>
struct Factor {
    std::span<const T> values;
    bool transposed = false;
};

// An m × k matrix times a k × n one, of float or double. Each element is a chain of fused multiply-adds in the order
// of k, so it has the same bits on any processor, and the bits that a plain kernel's loop gives.
template <class T>
std::vector<T> matrix_product(Factor<T> a, Factor<T> b, size_t m, size_t n, size_t k);

}  // namespace wb::runtime
