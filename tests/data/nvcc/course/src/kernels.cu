#include <cstdio>

#include "table.cuh"

static __device__ int offset = 20000;

__global__ void fill(int* data) {
    int unset;
    if (blockDim.x == 5) data[0] = unset;
    data[threadIdx.x] = weighted(threadIdx.x) + twice(offset) + weights[0];
}

static __global__ void report() { printf("%d calls\n", calls); }

void launch(int* data, int threads) {
    fill<<<1, threads>>>(data);
    report<<<1, 1>>>();
    if (threads == 7) cudaFree(data + 1);
}
