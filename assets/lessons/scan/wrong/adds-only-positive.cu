__global__ void scan(const int* in, int* out,
                     int n) {
  __shared__ int part[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  part[t] = i < n ? in[i] : 0;
  __syncthreads();
  for (int d = 1; d < blockDim.x; d *= 2) {
    int left = t >= d ? part[t - d] : 0;
    __syncthreads();
    if (left > 0) part[t] += left;
    __syncthreads();
  }
  if (i < n) out[i] = part[t];
}
