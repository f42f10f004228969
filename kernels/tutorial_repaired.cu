// A row is blockDim.x threads long.
__global__ void ids(int* data) {
  int id = threadIdx.x + threadIdx.y * blockDim.x;
  data[id] = id;
}
