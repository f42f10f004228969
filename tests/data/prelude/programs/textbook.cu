// Kernels: vecAddKernel, matrixMulKernel
// C with error macros, timers, and habits that only nvcc and g++ allow.
#include <stdio.h>
#include <stdlib.h>
#include <math.h>
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#define TILE_WIDTH 16
#define CHECK(call) { const cudaError_t error = call; if (error != cudaSuccess) { \
    fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error)); exit(1); } }

__global__ void vecAddKernel(float* A, float* B, float* C, int n) {
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < min(n, 1000)) C[i] = A[i] + B[i];  // device
}

__global__ void matrixMulKernel(float* M, float* N, float* P, int Width) {
    __device__ __shared__ float Mds[TILE_WIDTH][TILE_WIDTH];
    int Row = blockIdx.y * TILE_WIDTH + threadIdx.y, Col = blockIdx.x * TILE_WIDTH + threadIdx.x;
    Mds[threadIdx.y][threadIdx.x] = M[Row * Width + Col];  // device
    __syncthreads();
#pragma unroll
    float Pvalue = 0;
    for (int k = 0; k < TILE_WIDTH; ++k) Pvalue += Mds[threadIdx.y][k] * N[k * Width + Col];
    P[Row * Width + Col] = Pvalue;
}

int main(int argc, char** argv) {
    int n = argc > 1 ? strtol(argv[1], NULL, 10) : 1000;
    float h_A[n] = {0};
    float* d_A;
    cudaDeviceProp prop;
    CHECK(cudaGetDeviceProperties(&prop, 0));
    printf("%d\n", prop.concurrentKernels);
#pragma unroll
    for (int i = 0; i < n; i++) h_A[i] = drand48();
    CHECK(cudaMalloc((void**)&d_A, n * sizeof(float)));
    vecAddKernel << <ceil(n / 256.0), 256 >> > (d_A, d_A, d_A, n);
    return 0;
}
