#ifndef STENCIL_CUH
#define STENCIL_CUH
#include "helpers.h"

template <class T>
__global__ void blur(const T* in, T* out) {
    T sum = 0;
    for (int d = 0; d <= RADIUS; ++d) sum += in[threadIdx.x + d];  // device
    out[threadIdx.x] = sum;
}

#endif
