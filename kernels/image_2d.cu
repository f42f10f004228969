// Each block takes its own tile.
__global__ void ids(int* data, int w) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int id = y * w + x;
  data[id] = id;
}
