__global__ void reduce(const int* in, int* sums,
                       int n) {
  __shared__ int part[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  part[t] = i < n ? in[i] : 0;
  __syncthreads();
  if (t == 0)
    for (int j = 1; j < blockDim.x; j++)
      part[0] += part[j];
  if (t == 0) sums[blockIdx.x] = part[0];
}
