#include <cstdio>
#include <cstdlib>

__global__ void ids(int* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] = i;
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 16;
  int* data;
  cudaMalloc(&data, n * sizeof(int));
  ids<<<(n + 7) / 8, 8>>>(data, n);

  long sum = (long)n * (n - 1) / 2;
  printf("%d cells, sum %ld\n", n, sum);

  cudaFree(data);
}
