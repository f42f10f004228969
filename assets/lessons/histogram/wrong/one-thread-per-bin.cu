__global__ void count(const int* in, int* bins,
                      int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int stride = gridDim.x * blockDim.x;
  for (int bin = i; bin < 10; bin += stride) {
    int found = 0;
    for (int j = 0; j < n; j++)
      if (in[j] == bin) found++;
    bins[bin] = found;
  }
}
