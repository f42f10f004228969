__global__ void add(const float* a,
                    const float* b,
                    float* c, int n) {
  int first = blockIdx.x * blockDim.x;
  short i = first + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  while (i < n) {
    c[i] = a[i] + b[i];
    i += stride;
  }
}
