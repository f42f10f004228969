__global__ void rise(const int* in, int* out,
                     int n) {
  __shared__ short tile[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  int change = 0;
  if (i < n) tile[t] = in[i];
  __syncthreads();
  if (i < n) change = tile[t] - tile[0];
  out[i] = change;
}
