namespace weights {
__constant__ float F[2];
}
__device__ int offsets[4];

__global__ void filter(const float* in, int* out) {
  out[threadIdx.x] = in[threadIdx.x] * weights::F[1] + offsets[threadIdx.x];
}
