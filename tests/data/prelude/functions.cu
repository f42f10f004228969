// The kernel into which tests/engine/mathematics_test.cpp puts the expressions of functions.txt.
#include <cuda_bf16.h>
#ifdef GROUPS
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
namespace cg = cooperative_groups;
#endif

__device__ const double kSpecial[16] = {0.0, -0.0, 1, -1, 0.5, -2.5, 2, 3, 1e-40, 1e-310, 3e38, -1.7e308, 65504};
__device__ unsigned long long cells[256];

__device__ unsigned long long mixed(unsigned long long seed) {
    seed = (seed + 1) * 0x9e3779b97f4a7c15ull;
    seed = (seed ^ seed >> 29) * 0xbf58476d1ce4e5b9ull;
    return seed ^ seed >> 32;
}

__device__ double fraction(unsigned seed) { return (long long)mixed(seed) * 0x1p-63; }

// The first 64 threads pair the special values in several ways.
__device__ __noinline__ double real(unsigned thread, unsigned which) {
    const unsigned special = (thread + which * (thread / 16 * 5 + which - 1)) % 16;
    if (thread < 64 && special >= 13) return __longlong_as_double(special == 13 ? 0x7ff8ll << 48 : special == 14 ? 0x7ffll << 52 : 0xfffull << 52);
    if (thread < 64) return kSpecial[special];
    const long long exponent = (long long)(mixed(thread * 7 + which) % (thread < 224 ? 12 : 120)) - (thread < 224 ? 4 : 60);
    return fraction(thread * 3 + which) * __longlong_as_double((1023 + exponent) << 52);
}

__device__ __noinline__ long long whole(unsigned thread, unsigned which) {
    const unsigned special = (thread + which * (thread / 8)) % 8;
    if (thread >= 64) return mixed(thread * 5 + which) >> thread % 3 * 20;
    return special < 4 ? special - 1ll : special < 6 ? 0x7ffffffbll + special : 0x7ffffffffffffff9ull + special;
}

// A result is two doubles: its value, and the digits of its type. An integer has its upper half there instead.
__device__ __noinline__ void put(double* to, double value, double digits) { to[0] = value, to[1] = digits; }
__device__ void put(double* to, double value) { put(to, value, 53); }
__device__ void put(double* to, float value) { put(to, value, 24); }
__device__ void put(double* to, half value) { put(to, __half2float(value), 11); }
__device__ void put(double* to, __nv_bfloat16 value) { put(to, __bfloat162float(value), 8); }
template <class Integer>
__device__ void put(double* to, Integer value) { put(to, (unsigned)value, (long long)value >> 32); }

__global__ void evaluate(double* results) {
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, lane = thread % 32;
    const double X = real(thread, 0), Y = real(thread, 1), Z = real(thread, 2), T = fraction(thread);
    const float x = X, y = Y, t = T;
    const long long I = whole(thread, 0), J = whole(thread, 1);
    const int i = I, j = J, k = whole(thread, 2), n = (int)(mixed(thread) % 33) - 16;
    const unsigned u = i, v = j;
    float z = Z, float_out;
    double double_out;
    int int_out;
    const half h = x, g = y, e = z;
    const half2 H(h, e), G(g, h), E(e, g);
    const __nv_bfloat16 b = x, c = y;
    const __nv_bfloat162 B(b, c), C(c, b);
    unsigned long long& wide_cell = cells[thread];
    int& int_cell = (int&)wide_cell;
    unsigned& unsigned_cell = (unsigned&)wide_cell;
#ifdef GROUPS
    const auto block = cg::this_thread_block();
    const auto tile = cg::tiled_partition<16>(block);
    const auto odd = cg::binary_partition(tile, n & 1);
#endif
    EXPRESSIONS
}
