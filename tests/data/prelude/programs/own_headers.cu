// Kernels: blur<float>, clear
// Headers of the program's own, which hold host code too.
#define RADIUS 2
#include "common/helpers.h"
#include "common/stencil.cuh"

__global__ void clear(Pixel* pixels) {
    pixels[threadIdx.x].value = kBlack;  // device
}

int main() {
    Timer timer;
    float* image = nullptr;
    HANDLE_ERROR(cudaMalloc(&image, 128));
    blur<<<1, 32>>>(image, image);
    timer.report("blur");
}
