#include <cstdio>
#include <cstdlib>
__global__ void add(float* sum) { atomicAdd(sum, threadIdx.x * 0.137f); }
int main(int, char** argv) {
  float *sum, host = 0;
  cudaMalloc(&sum, 4);
  cudaMemset(sum, 0, 4);
  add<<<1, atoi(argv[1])>>>(sum);
  cudaMemcpy(&host, sum, 4, cudaMemcpyDeviceToHost);
  cudaFree(sum);
  printf("%f\n", host);
}
