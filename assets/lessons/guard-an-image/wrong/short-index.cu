__global__ void shade(int* image, int width,
                      int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) {
    short i = y * width + x;
    image[i] = x + y;
  }
}
