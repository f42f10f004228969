#include <curand_kernel.h>

#include "check.h"

__global__ void seed(curandState* states) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    curand_init(2718, i, 0, &states[i]);
}

__global__ void throw_darts(curandState* states, int darts, unsigned* hits) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    curandState state = states[i];
    unsigned mine = 0;
    for (int d = 0; d < darts; d++) {
        float x = curand_uniform(&state), y = curand_uniform(&state);
        mine += hypotf(x, y) <= 1;
    }
    states[i] = state;
    atomicAdd(hits, mine);
}

template <class State>
__global__ void show() {
    State state;
    curand_init(2718, 3, 5, &state);
    unsigned bits = curand(&state), count = curand_poisson(&state, 20.0);
    float normal = curand_normal(&state);
    double uniform = curand_uniform_double(&state);
    printf("%u %u %.3f %.9f\n", bits, count, normal, uniform);
}

int main() {
    const int blocks = 8, threads = 128, darts = 50;
    curandState* states;
    unsigned* hits;
    CHECK(cudaMalloc(&states, blocks * threads * sizeof *states));
    CHECK(cudaMallocManaged(&hits, sizeof *hits));
    *hits = 0;
    seed<<<blocks, threads>>>(states);
    for (int round = 0; round < 2; round++) throw_darts<<<blocks, threads>>>(states, darts, hits);
    show<curandState><<<1, 1>>>();
    show<curandStatePhilox4_32_10_t><<<1, 1>>>();
    show<curandStateMRG32k3a><<<1, 1>>>();
    CHECK(cudaDeviceSynchronize());
    printf("%u hits, so pi is about %.3f\n", *hits, 2.0 * *hits / (blocks * threads * darts));
    cudaFree(states);
    cudaFree(hits);
}
