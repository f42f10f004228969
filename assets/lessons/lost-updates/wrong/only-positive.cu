__global__ void sum(const int* in, int* total,
                    int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && in[i] > 0)
    atomicAdd(total, in[i]);
}
