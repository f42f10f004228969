__global__ void add(const int* a, const int* b,
                    int* sum, int n, int carry0) {
  if (threadIdx.x > 0) return;
  int first = blockIdx.x * blockDim.x;
  int end = min(first + (int)blockDim.x, n + 1);
  int carry = carry0;
  for (int i = 0; i < end; i++) {
    int column = i < n ? a[i] + b[i] : 0;
    column += carry;
    if (i >= first) sum[i] = column % 10;
    carry = column / 10;
  }
}
