__constant__ float F[2];
__global__ void smooth(const float* in, float* out, int n) {
  // Your code here.
}
