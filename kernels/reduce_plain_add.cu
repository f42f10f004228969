__global__ void sum(const int* in, int* total) {
  __shared__ int part[64];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * 64 + t];
  for (int s = 32; s > 0; s /= 2) {
    __syncthreads();
    if (t < s)
      part[t] += part[t + s];
  }
  if (t == 0)
    *total += part[0];
}
