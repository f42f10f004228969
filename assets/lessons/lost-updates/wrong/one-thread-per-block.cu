__global__ void sum(const int* in, int* total,
                    int n) {
  if (threadIdx.x > 0) return;
  int i = blockIdx.x;
  for (; i < n; i += gridDim.x)
    atomicAdd(total, in[i]);
}
