#include <cstdio>
#include <cstdlib>

__global__ void ids(int* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = i;
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 20;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  int threads = 256;
  int blocks = 100;
  ids<<<blocks, threads>>>(data, n);

  int* host = new int[n]();
  cudaMemcpy(host, data, n * sizeof(int),
             cudaMemcpyDeviceToHost);
  long sum = 0;
  for (int i = 0; i < n; i++) sum += host[i];
  printf("%d cells, sum %ld\n", n, sum);

  delete[] host;
  cudaFree(data);
}
