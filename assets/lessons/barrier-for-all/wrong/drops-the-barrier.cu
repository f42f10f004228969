__global__ void rise(const int* in, int* out,
                     int n) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  out[i] = i < n ? in[i] - in[first] : 0;
}
