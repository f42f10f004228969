// Each thread turns the three bytes of one pixel into one.
__global__ void greyscale(const unsigned char* in, unsigned char* out,
                          int width, int height) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col < width && row < height) {
    int i = row * width + col;
    int r = in[i * 3], g = in[i * 3 + 1], b = in[i * 3 + 2];
    out[i] = (21 * r + 72 * g + 7 * b) / 100;
  }
}
