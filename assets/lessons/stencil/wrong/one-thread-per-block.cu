__global__ void sum3(const int* in, int* out,
                     int n) {
  __shared__ int tile[128 + 2];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  tile[t + 1] = i < n ? in[i] : 0;
  if (t == 0)
    tile[0] = i > 0 && i <= n ? in[i - 1] : 0;
  if (t == blockDim.x - 1)
    tile[t + 2] = i + 1 < n ? in[i + 1] : 0;
  __syncthreads();
  if (t > 0) return;
  for (int j = 0; j < blockDim.x; j++)
    if (i + j < n)
      out[i + j] =
          tile[j] + tile[j + 1] + tile[j + 2];
}
