__global__ void scan(const int* in, int* out,
                     int n) {
  __shared__ int part[64];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  part[t] = i < n ? in[i] : 0;
  __syncthreads();
  int sum = 0;
  for (int j = 0; j < t; j++) sum += part[j];
  if (i < n) out[i] = sum + part[t];
}
