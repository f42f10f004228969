#include <assert.h>
#include <unistd.h>
#include "check.h"

__global__ void small(int* data) {
    if (threadIdx.x == 0) printf("before the assertion\n");
    assert(threadIdx.x < 3);
    data[threadIdx.y * 4 + threadIdx.x] = 1;
}

int main() {
    // The assertion's lines go to standard error, which is recorded here in order with the rest.
    setvbuf(stdout, nullptr, _IOLBF, 0), dup2(1, 2);
    int *d, value = 5;
    cudaEvent_t event;
    cudaMalloc(&d, 64), cudaEventCreate(&event);
    small<<<1, dim3(4, 2)>>>(d);
    SHOW(cudaMemcpy(&value, d, 4, cudaMemcpyDeviceToHost));
    printf("%d\n", value);
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetDeviceCount(&value));
    SHOW(cudaGetDevice(&value));
    SHOW(cudaSetDevice(0));
    SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 0));
    SHOW(cudaEventRecord(event));
    SHOW(cudaFree(d));
    SHOW(cudaDeviceReset());
    SHOW(cudaGetLastError());
    SHOW(cudaMalloc(&d, 64));
    SHOW(cudaGetLastError());
}
