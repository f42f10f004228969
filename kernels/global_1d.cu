// Each block takes its own stretch.
__global__ void ids(int* data) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  data[id] = id;
}
