// One mistake to a line, with the page that must explain it. "?" marks a slip that no page may claim.
#include <cstdio>
#include <cuda_fp16.h>
struct Point { float x; Point(float v) : x(v) {} float norm() const { return x; } };
int width = 8, table[4];
__global__ void e1(int* data) { __shared__ int tile[blockDim.x]; }  // shared-size-not-constant
__global__ void e2(int* data) { __shared__ int tile[]; }  // shared-size-not-constant
__global__ void e3(int* data, int n) { __shared__ float tile[n][n]; }  // shared-size-not-constant
__global__ void e4(int* data) { __shared__ int tile[width]; }  // shared-size-not-constant
__global__ void e5(int* data) { float mine[blockDim.x]; }  // local-array-size-not-constant
__global__ void e6(int* data) { __shared__ int tile[4] = {0}; }  // shared-variable-initialised
__global__ void e7(int* data) { __device__ int count; }  // memory-space-misplaced
struct E9 { __shared__ int tile[4]; };  // memory-space-misplaced
__global__ void e10(int* data) { __shared__ Point p(1); }  // host-function-in-device-code
struct Made { int v; __device__ Made() { v = 1; } };
__device__ Made e11;  // device-variable-dynamic-initialiser
__global__ void e12(int* data) { __shared__ Made m; }  // shared-variable-initialised
__global__ void e13(int* data) { int n = 4; int mine[n] = {0}; }  // local-array-size-not-constant
__global__ void f1(int* data) { return data[0]; }  // kernel-non-void-return
__global__ float f2(float* data) { return data[0]; }  // kernel-non-void-return
__global__ auto f3(int* data) { return 1; }  // kernel-non-void-return
__global__ f4(int* data) {}  // kernel-non-void-return
struct F5 { static __global__ void fill(int* data) {} };  // kernel-is-member-function
__device__ void f6(int* data);
__global__ void f6(int* data) {}  // execution-space-redeclared
__global__ void g1(half* data) { data[0] = data[1] + 1.0; }  // half-mixed-arithmetic
__global__ void g2(half* data, float* f) { if (data[1] < f[0]) f[0] = 1; }  // half-mixed-arithmetic
__global__ void g3(float4* data) { data[0] = data[1] * 2.0f; }  // vector-type-has-no-operators
__global__ void g4(float3* data) { data[0] += data[1]; }  // vector-type-has-no-operators
__global__ void g5(int2* data) { data[0] = -data[1]; }  // vector-type-has-no-operators
__global__ void g6(float2* data) { data[0] = 2.0f * data[1]; }  // vector-type-has-no-operators
__global__ void h1(int* data) { data[0] = __ballot_sync(data[1]); }  // warp-mask-missing
__global__ void h2(int* data) { data[0] = __shfl_sync(data[1], 0); }  // warp-mask-missing
__global__ void h3(int* data) { data[0] = __any(data[1]); }  // legacy-warp-intrinsic
__global__ void h4(int* data) { data[0] = __shfl_xor(data[1], 1); }  // legacy-warp-intrinsic
__global__ void h5(int* data) { data[0] = __reduce_max_sync(1, 1); }  // intrinsic-needs-newer-arch
__global__ void h7(int* data) { printf("%d %d\n", 1); }  // printf-format-mismatch
__global__ void h8(int* data) { printf("%d\n", 1, 2); }  // printf-format-mismatch
__global__ void h9(int* data) { printf("%d\n", data); }  // printf-format-mismatch
__device__ int& h10() { int v = 1; return v; }  // local-address-returned
__global__ void j1(int* data) { _shared_ int tile[4]; }  // specifier-misspelt
__global__ void j2(int* data) { shared int tile[4]; }  // specifier-misspelt
__global__ void j3(int* data) { __shared int tile[4]; }  // specifier-misspelt
__global void j4(int* data) {}  // specifier-misspelt
_device_ float j6(float v) { return v; }  // specifier-misspelt
__Global__ void j7(int* data) {}  // specifier-misspelt
void _global_ j8(int* data) {}  // specifier-misspelt
