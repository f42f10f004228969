// From a beginners' tutorial.
__global__ void ids(int* data) {
  int id = threadIdx.x + threadIdx.y * gridDim.x;
  data[id] = id;
}
