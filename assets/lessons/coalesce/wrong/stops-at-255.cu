__global__ void brighten(const int* in, int* out,
                         int width, int height) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < height && col < width) {
    int i = row * width + col;
    out[i] = min(in[i] + 10, 255);
  }
}
