__global__ void reduce(const int* in, int* sums,
                       int n) {
  __shared__ int part[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  part[t] = i < n ? in[i] : 0;
  __syncthreads();
  int half = blockDim.x / 2;
  if (t < half) part[t] += part[t + half];
  __syncthreads();
  if (t == 0) {
    int sum = 0;
    for (int j = 0; j < half; j++)
      sum += part[j];
    part[0] = sum;
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}
