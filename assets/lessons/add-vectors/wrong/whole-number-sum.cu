__global__ void add(const float* a,
                    const float* b,
                    float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  while (i < n) {
    int s = a[i] + b[i];
    c[i] = s;
    i += stride;
  }
}
