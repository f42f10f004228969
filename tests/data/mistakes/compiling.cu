// Mistakes that show only in a file with no error, and correct lines like them.
const float weights[2] = {1, 2};
constexpr int table[2][2] = {{1, 2}, {3, 4}};
const int count = 2;
struct Range { int low, high; };
const Range range = {1, 2};
namespace filter { static const int mask[3] = {1, 2, 1}; }
__constant__ const int marked[2] = {1, 2};
__device__ int by_reference(const int& v) { return v; }
__global__ void a1(float* data) { data[0] = weights[threadIdx.x]; }  // host-variable-in-device-code
__global__ void a2(int* data) { data[0] = table[1][threadIdx.x]; }  // host-variable-in-device-code
__global__ void a3(int* data) { data[0] = by_reference(count); }  // host-variable-in-device-code
__global__ void a4(int* data) { data[0] = filter::mask[1]; }  // host-variable-in-device-code
__global__ void a5(int* data) { data[count] = range.low + marked[threadIdx.x] + sizeof(weights); }
__global__ void a6(int* data) { const int weights[2] = {1, 2}; data[0] = weights[threadIdx.x]; }
__global__ void b1(int* data) { int sum; for (int i = 0; i < 4; ++i) sum += data[i]; data[0] = sum; }  // variable-used-before-set
__global__ void b2(int* data) { int* p; p[0] = 1; }  // variable-used-before-set
__global__ void b3(int* data) { int v; if (threadIdx.x == 0) v = 1; data[0] = __shfl_sync(~0u, v, 0); }
void c1() { int* data; cudaMalloc((void**)data, 4); }  // cudamalloc-needs-address
