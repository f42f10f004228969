__global__ void add(const int* a, const int* b,
                    int* sum, int n) {
  if (threadIdx.x > 0) return;
  int i = blockIdx.x;
  for (; i < n; i += gridDim.x)
    sum[i] = a[i] + b[i];
}
