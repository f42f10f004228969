#pragma once

extern __device__ int calls;
extern __constant__ int weights[4];
__device__ int weighted(int value);
void launch(int* data, int threads);

template <class T>
__device__ __noinline__ T twice(T value) {
    return 2 * value;
}
