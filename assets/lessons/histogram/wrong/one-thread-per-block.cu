__global__ void count(const int* in, int* bins,
                      int n) {
  if (threadIdx.x > 0) return;
  int i = blockIdx.x;
  for (; i < n; i += gridDim.x)
    atomicAdd(&bins[in[i]], 1);
}
