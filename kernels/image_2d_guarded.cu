// Each block takes its own tile.
__global__ void ids(int* data, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int id = y * w + x;
  if (x < w && y < h)
    data[id] = id;
}
