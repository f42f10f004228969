__global__ void reverse(const int* in, int* out) {
  __shared__ int tile[64];
  int t = threadIdx.x;
  int first = blockIdx.x * blockDim.x;
  tile[t] = in[first + t];
  __syncthreads();
  out[first + t] = tile[blockDim.x - 1 - t];
}
