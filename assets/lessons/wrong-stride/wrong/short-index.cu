__global__ void twice(int* data, int n) {
  int first = blockIdx.x * blockDim.x;
  short i = first + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  while (i < n) {
    data[i] = 2 * data[i];
    i += stride;
  }
}
