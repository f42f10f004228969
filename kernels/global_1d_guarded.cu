// The if stops spare threads.
__global__ void ids(int* data, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id < n)
    data[id] = id;
}
