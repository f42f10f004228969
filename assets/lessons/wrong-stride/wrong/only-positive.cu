__global__ void twice(int* data, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  while (i < n) {
    if (data[i] > 0) data[i] = 2 * data[i];
    i += stride;
  }
}
