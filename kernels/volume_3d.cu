// Each block takes its own box.
__global__ void ids(int* data, int w, int h, int d) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  int id = (z * h + y) * w + x;
  if (x < w && y < h && z < d)
    data[id] = id;
}
