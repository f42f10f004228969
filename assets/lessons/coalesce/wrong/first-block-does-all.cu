__global__ void brighten(const int* in, int* out,
                         int width, int height) {
  if (blockIdx.x > 0 || blockIdx.y > 0) return;
  int i = threadIdx.y * blockDim.x + threadIdx.x;
  int stride = blockDim.x * blockDim.y;
  for (; i < width * height; i += stride)
    out[i] = in[i] + 10;
}
