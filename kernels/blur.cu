// Each thread averages the pixels around its own.
// A pixel is three bytes: red, green and blue.
__global__ void blur(const unsigned char* in, unsigned char* out, int width,
                     int height, int radius) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col >= width || row >= height)
    return;
  for (int c = 0; c < 3; ++c) {
    int sum = 0, count = 0;
    for (int y = row - radius; y <= row + radius; ++y)
      for (int x = col - radius; x <= col + radius; ++x)
        if (x >= 0 && x < width && y >= 0 && y < height) {
          sum += in[(y * width + x) * 3 + c];
          ++count;
        }
    out[(row * width + col) * 3 + c] = sum / count;
  }
}
