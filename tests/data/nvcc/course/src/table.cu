#include <cstdio>

#include "table.cuh"

__device__ int calls;
__constant__ int weights[4] = {1, 10, 100, 1000};
static __device__ int offset = 1;

__device__ int weighted(int value) {
    if (atomicAdd(&calls, 1) == 0) printf("table\n");
    return twice(value) * weights[value % 4] + offset;
}
