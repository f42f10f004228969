// A textbook's program, with names that CUDA 13 has removed. Built with -DMODERN it has today's, which is how it is
// recorded.
#include <cstdio>

struct Chip {
    int clockRate;
};

#ifdef MODERN
#define WARP(name, ...) name##_sync(__activemask(), __VA_ARGS__)
#else
#define WARP(name, ...) name(__VA_ARGS__)
#endif

__global__ void lanes(int* out, double* sum) {
    const int lane = threadIdx.x;
    double total = lane + 0.5;
    for (int step = 16; step > 0; step /= 2) total += WARP(__shfl_down, total, step);
    if (lane == 0) *sum = total;
    const int moved = WARP(__shfl, lane * lane, 3, 8) + 1000 * WARP(__shfl_up, lane, 2) + WARP(__shfl_xor, lane, 1);
    out[lane] = moved + 100000 * WARP(__any, lane == 7) + 200000 * WARP(__all, lane > 0);
    if (lane < 20) out[32 + lane] = WARP(__ballot, lane % 3 == 0);
}

int main() {
    int* out;
    double* sum;
    size_t stack = 0;
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    cudaMallocManaged(&out, 52 * sizeof(int));
    cudaMallocManaged(&sum, sizeof(double));
#ifdef MODERN
    int clockRate, memory, overlaps;
    cudaDeviceGetAttribute(&clockRate, cudaDevAttrClockRate, 0);
    cudaDeviceGetAttribute(&memory, cudaDevAttrMemoryClockRate, 0);
    cudaDeviceGetAttribute(&overlaps, cudaDevAttrGpuOverlap, 0);
    cudaDeviceSetLimit(cudaLimitStackSize, 2048);
    cudaDeviceGetLimit(&stack, cudaLimitStackSize);
    const int advised = cudaMemAdvise(out, 4, cudaMemAdviseSetPreferredLocation, {cudaMemLocationTypeDevice, 0});
    const int fetched = cudaMemPrefetchAsync(out, 4, {cudaMemLocationTypeDevice, 0}, 0);
    lanes<<<1, 32>>>(out, sum);
    const int back = cudaMemPrefetchAsync(out, 4, {cudaMemLocationTypeHost, 0}, 0, 0);
    cudaDeviceSynchronize();
#else
    const int clockRate = device.clockRate, memory = device.memoryClockRate, overlaps = device.deviceOverlap;
    cudaThreadSetLimit(cudaLimitStackSize, 2048);
    cudaThreadGetLimit(&stack, cudaLimitStackSize);
    const int advised = cudaMemAdvise(out, 4, cudaMemAdviseSetPreferredLocation, 0);
    const int fetched = cudaMemPrefetchAsync(out, 4, 0);
    lanes<<<1, 32>>>(out, sum);
    const int back = cudaMemPrefetchAsync(out, 4, cudaCpuDeviceId, 0);
    cudaThreadSynchronize();
#endif
    const Chip own = {7};
    printf("%d %d %d %d %zu\n", clockRate > 0, memory > 0, overlaps, own.clockRate, stack);
    printf("%d %d %d %d\n", advised, fetched, back, cudaGetLastError());
    printf("%g %d %d %d %x\n", *sum, out[0], out[9], out[31], out[51]);
    cudaFree(out);
    cudaFree(sum);
#ifdef MODERN
    return cudaDeviceReset();
#else
    return cudaThreadExit();
#endif
}
