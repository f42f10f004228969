__global__ void add(const int* a, const int* b,
                    int* sum, int n, int carry0) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  int first = max(i - 256, 0);
  int carry = first == 0 ? carry0 : 0;
  for (int j = first; j < i; j++)
    carry = (a[j] + b[j] + carry) / 10;
  int column = i < n ? a[i] + b[i] : 0;
  sum[i] = (column + carry) % 10;
}
