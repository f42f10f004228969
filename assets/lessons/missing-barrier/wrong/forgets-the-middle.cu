__global__ void flip(const int* in, int* out) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  tile[t] = in[i];
  __syncthreads();
  int other = blockDim.x - 1 - t;
  if (t < blockDim.x / 2) {
    out[i] = tile[other];
    out[i - t + other] = tile[t];
  }
}
