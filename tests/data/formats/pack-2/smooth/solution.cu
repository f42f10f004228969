__constant__ float F[2];
__global__ void smooth(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 < n) out[i] = F[0] * in[i] + F[1] * in[i + 1];
}
