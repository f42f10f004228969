// The grid hops along the buffer.
__global__ void ids(int* data, int n) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  int hop = gridDim.x * blockDim.x;
  for (; id < n; id += hop)
    data[id] = id;
}
