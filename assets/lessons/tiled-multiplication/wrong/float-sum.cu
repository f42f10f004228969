__global__ void mul(const int* a, const int* b,
                    int* c, int n) {
  __shared__ int ta[8][8], tb[8][8];
  int tx = threadIdx.x, ty = threadIdx.y;
  int col = blockIdx.x * 8 + tx;
  int row = blockIdx.y * 8 + ty;
  float sum = 0;
  for (int m = 0; m < n; m += 8) {
    ta[ty][tx] = a[row * n + m + tx];
    tb[ty][tx] = b[(m + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 8; k++)
      sum += ta[ty][k] * tb[k][tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
