__global__ void squares(int* data, int n) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  if (i < n) {
    float square = i * i;
    data[i] = square;
  }
}
