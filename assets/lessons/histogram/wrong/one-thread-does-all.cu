__global__ void count(const int* in, int* bins,
                      int n) {
  if (blockIdx.x > 0 || threadIdx.x > 0) return;
  for (int i = 0; i < n; i++)
    atomicAdd(&bins[in[i]], 1);
}
