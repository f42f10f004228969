#include <cstdio>
#include <cstdlib>

__global__ void ids(int* data) {
  data[threadIdx.x] = threadIdx.x;
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 2000;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  ids<<<1, n>>>(data);
  if (cudaGetLastError() != cudaSuccess) {
    puts("launch failed");
    return 1;
  }

  int* host = new int[n]();
  cudaMemcpy(host, data, n * sizeof(int),
             cudaMemcpyDeviceToHost);
  long sum = 0;
  for (int i = 0; i < n; i++) sum += host[i];
  printf("%d cells, sum %ld\n", n, sum);

  delete[] host;
  cudaFree(data);
}
