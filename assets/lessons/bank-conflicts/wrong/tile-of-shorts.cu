__global__ void transpose(const int* in, int* out,
                          int width, int height) {
  __shared__ short tile[32][34];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 32, y = blockIdx.y * 32;
  if (x + tx < width && y + ty < height)
    tile[ty][tx] = in[(y + ty) * width + x + tx];
  __syncthreads();
  if (y + tx < height && x + ty < width) {
    int cell = (x + ty) * height + y + tx;
    out[cell] = tile[tx][ty];
  }
}
