__global__ void add(const int* a, const int* b,
                    int* sum, int n) {
  int first = blockIdx.x * blockDim.x;
  short i = first + threadIdx.x;
  if (i < n)
    sum[i] = a[i] + b[i];
}
